#include "backends/logisim/Channel.h"

#include <map>
#include <set>

namespace gatec::circ {
namespace {

class ChannelRouter {
public:
  explicit ChannelRouter(ArrayRef<Crossing> crossings)
      : crossings(crossings), states(crossings.size(), State::Waiting) {
    for (unsigned net = 0; net < crossings.size(); ++net) {
      startsOnRow[crossings[net].source] = net;
      rows.insert(crossings[net].source);
      rows.insert(crossings[net].sinks.begin(), crossings[net].sinks.end());
    }
  }

  RoutedChannel run() {
    // Of nets that run the same way, the one that starts furthest along turns first.
    std::vector<std::pair<int, unsigned>> order;
    for (unsigned net = 0; net < crossings.size(); ++net) {
      const Crossing &crossing = crossings[net];
      order.emplace_back(crossing.sinks.back() > crossing.source ? -crossing.source //
                                                                 : crossing.source,
                         net);
    }
    llvm::sort(order);
    for (const auto &[key, net] : order)
      route(net);
    for (const Point start : toRightEdge)
      channel.wires.push_back({start, {channel.width, start.y}});
    return std::move(channel);
  }

private:
  enum class State { Waiting, Open, Done };

  /// A net that starts on a row must leave it before another arrives there.
  void route(unsigned first) {
    for (std::vector<unsigned> path{first}; !path.empty();) {
      const unsigned net = path.back();
      const std::optional<unsigned> blocker = states[net] == State::Done ? std::nullopt //
                                                                         : findBlocker(net);
      if (!blocker) {
        finish(net);
        path.pop_back();
      } else if (states[*blocker] == State::Open) {
        stepAside(*blocker);
      } else {
        states[net] = State::Open;
        path.push_back(*blocker);
      }
    }
  }

  std::optional<unsigned> findBlocker(unsigned net) const {
    for (const int row : crossings[net].sinks)
      if (const auto found = startsOnRow.find(row);
          found != startsOnRow.end() && found->second != net)
        return found->second;
    return std::nullopt;
  }

  /// Breaks a ring of nets that wait for one another, by moving one to a row that nobody uses.
  void stepAside(unsigned net) {
    const int source = crossings[net].source;
    int row = source;
    while (!rows.insert(row).second)
      row += kGrid;
    detours[net] = {addTrack({0, source}, {row}), row};
    startsOnRow.erase(source);
  }

  void finish(unsigned net) {
    if (std::exchange(states[net], State::Done) == State::Done)
      return;
    const Crossing &crossing = crossings[net];
    const Point start = detours.count(net) ? detours[net] : Point{0, crossing.source};
    const bool isLevel = crossing.sinks == std::vector{start.y};
    const int x = isLevel ? start.x : addTrack(start, crossing.sinks);
    for (const int row : crossing.sinks)
      toRightEdge.push_back({x, row});
    startsOnRow.erase(crossing.source);
  }

  /// Returns its x, which is right of every earlier track beside it.
  int addTrack(Point start, std::vector<int> stops) {
    stops.push_back(start.y);
    llvm::sort(stops);
    lastTrack.resize(std::max<size_t>(lastTrack.size(), stops.back() / kGrid + 1));
    const auto first = lastTrack.begin() + stops.front() / kGrid;
    const auto last = lastTrack.begin() + stops.back() / kGrid + 1;
    const int x = *std::max_element(first, last) + kGrid;
    std::fill(first, last, x);
    channel.width = std::max(channel.width, x + kGrid);
    channel.wires.push_back({start, {x, start.y}});
    for (size_t next = 1; next < stops.size(); ++next)
      channel.wires.push_back({{x, stops[next - 1]}, {x, stops[next]}});
    return x;
  }

  ArrayRef<Crossing> crossings;
  std::vector<State> states;
  /// The nets that have not yet left their first row.
  std::map<int, unsigned> startsOnRow;
  std::set<int> rows;
  /// The x of the rightmost track in each row.
  std::vector<int> lastTrack;
  std::map<unsigned, Point> detours;
  std::vector<Point> toRightEdge;
  RoutedChannel channel{kGrid};
};

} // namespace

RoutedChannel routeChannel(ArrayRef<Crossing> crossings) { return ChannelRouter(crossings).run(); }

} // namespace gatec::circ
