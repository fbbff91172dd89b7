import com.cburch.logisim.circuit.CircuitState;
import com.cburch.logisim.circuit.Propagator;
import com.cburch.logisim.comp.Component;
import com.cburch.logisim.data.Value;
import com.cburch.logisim.file.Loader;
import com.cburch.logisim.file.Options;
import com.cburch.logisim.instance.Instance;
import com.cburch.logisim.proj.Project;
import com.cburch.logisim.std.wiring.Pin;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Runs the main circuit of each FILE.circ in Logisim 2.7.1. Each line of FILE.circ.in holds a count
 * of ticks and the input pins, in binary; each line of FILE.circ.out gets the output pins.
 */
public final class Replay {
  public static void main(String[] files) {
    for (String file : files) {
      try {
        Files.write(Path.of(file + ".out"), replay(file));
      } catch (Exception fault) {
        System.err.println(file + ": " + fault);
      }
    }
    System.exit(0);
  }

  private static List<String> replay(String file) throws Exception {
    Project project = new Project(new Loader(null).openLogisimFile(Path.of(file).toFile()));
    project.getSimulator().shutDown();
    project.getOptions().getAttributeSet().setValue(Options.sim_rand_attr, 0);
    CircuitState state = new CircuitState(project, project.getLogisimFile().getMainCircuit());
    Propagator propagator = state.getPropagator();
    List<Component> inputs = pins(state, true);
    List<Component> outputs = pins(state, false);

    List<String> results = new ArrayList<>();
    for (String line : Files.readAllLines(Path.of(file + ".in"))) {
      String[] words = line.split(" ");
      for (int index = 1; index < words.length; index++) {
        Component pin = inputs.get(index - 1);
        int bits = Integer.parseUnsignedInt(words[index], 2);
        Value value = Value.createKnown(pin.getEnd(0).getWidth(), bits);
        if (!value.equals(Pin.FACTORY.getValue(state.getInstanceState(pin)))) {
          Pin.FACTORY.setValue(state.getInstanceState(pin), value);
          state.markComponentAsDirty(pin);
        }
      }
      propagator.propagate();
      for (int ticks = Integer.parseInt(words[0]); ticks > 0; ticks--) {
        propagator.tick();
        propagator.propagate();
      }
      List<String> values = new ArrayList<>();
      for (Component pin : outputs) {
        values.add(Pin.FACTORY.getValue(state.getInstanceState(pin)).toString().replace(" ", ""));
      }
      results.add(String.join(" ", values));
    }
    return results;
  }

  private static List<Component> pins(CircuitState state, boolean areInputs) {
    return state.getCircuit().getNonWires().stream()
        .filter(part -> part.getFactory() == Pin.FACTORY)
        .filter(pin -> Pin.FACTORY.isInputPin(Instance.getInstanceFor(pin)) == areInputs)
        .sorted(Comparator.<Component>comparingInt(pin -> pin.getLocation().getY())
            .thenComparingInt(pin -> pin.getLocation().getX()))
        .toList();
  }
}
