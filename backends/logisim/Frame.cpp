#include "backends/logisim/Frame.h"

#include <numeric>

namespace gatec::circ {
namespace {

int gridUp(int length) { return (length + kGrid - 1) / kGrid * kGrid; }
/// For offsets of either sign, away from the part's location.
int gridOut(int offset) { return offset < 0 ? -gridUp(-offset) : gridUp(offset); }

enum class Side { Left, Right, Top, Bottom };

Side sideOf(Point port, const Outline &outline) {
  const int left = port.x - outline.topLeft.x;
  const int right = outline.bottomRight.x - port.x;
  const int top = port.y - outline.topLeft.y;
  const int bottom = outline.bottomRight.y - port.y;
  const bool isBlocked = llvm::any_of(outline.ports, [&](const auto &other) {
    return other.second.y == port.y && (left <= right ? other.second.x < port.x //
                                                      : other.second.x > port.x);
  });
  const int reach = std::min(top, bottom) == 0 ? 0 : kGrid;
  if (!isBlocked && std::min(left, right) <= reach)
    return left <= right ? Side::Left : Side::Right;
  return top < bottom ? Side::Top : Side::Bottom;
}

/// Works in offsets from the part's location, until finish() moves the origin.
class FrameMaker {
public:
  FrameMaker(const Element &element, const Outline &outline, ArrayRef<Ending> endings)
      : element(element), outline(outline),
        endings(endings), low{gridOut(outline.topLeft.x), gridOut(outline.topLeft.y)},
        high{gridOut(outline.bottomRight.x), gridOut(outline.bottomRight.y)} {
    for (const Connection &connection : element.connections)
      tips.push_back(llvm::find_if(outline.ports, [&](const auto &port) {
                       return port.first == connection.port;
                     })->second);
    frame.exits.resize(tips.size());
  }

  Frame make() {
    leaveRoomForLabel();
    turnLeads();
    placeTunnels(false);
    placeTunnels(true);
    return finish();
  }

private:
  void leaveRoomForLabel() {
    const int width = textWidth(element.setting("label").size());
    const StringRef side = element.setting("labelloc");
    if (side == "west") {
      low.x -= width;
    } else if (side == "east") {
      high.x += width;
    } else if (width) {
      const int overhang = gridUp(std::max(0, width - (high.x - low.x)) / 2);
      low = low - Point{overhang, kGrid};
      high.x += overhang;
    }
  }

  void extend(unsigned index, Point to) {
    if (to != tips[index])
      frame.leads.push_back({std::exchange(tips[index], to), to});
  }

  /// A port above or below the part gets a row of its own. The outer ones turn first.
  void turnLeads() {
    std::vector<unsigned> order(tips.size());
    std::iota(order.begin(), order.end(), 0);
    auto depth = [&](unsigned i) { return element.connections[i].drives ? -tips[i].x : tips[i].x; };
    llvm::stable_sort(order, [&](unsigned a, unsigned b) { return depth(a) < depth(b); });
    for (const unsigned index : order) {
      const Side side = sideOf(tips[index], outline);
      if (side == Side::Top || side == Side::Bottom) {
        int &edge = side == Side::Top ? low.y : high.y;
        edge += side == Side::Top ? -kGrid : kGrid;
        extend(index, {tips[index].x, edge});
      }
      const bool onRight =
          side == Side::Right || (side != Side::Left && element.connections[index].drives);
      frame.exits[index] = {tips[index].y, onRight};
    }
  }

  /// A tunnel is taller than a row, so those of neighbouring rows stand in two columns.
  void placeTunnels(bool onRight) {
    std::vector<unsigned> order;
    int width = 0;
    for (unsigned index = 0; index < tips.size(); ++index)
      if (frame.exits[index].onRight == onRight && endings[index].kind == Ending::Tunnel) {
        order.push_back(index);
        width = std::max(width, textWidth(endings[index].letters) + kGrid);
      }
    llvm::sort(order, [&](unsigned a, unsigned b) { return tips[a].y < tips[b].y; });
    int &edge = onRight ? high.x : low.x;
    const int near = edge;
    const int outwards = onRight ? 1 : -1;
    std::optional<int> lastNearRow;
    for (const unsigned index : order) {
      const int row = tips[index].y;
      const bool isFar = lastNearRow == row - kGrid;
      if (!isFar)
        lastNearRow = row;
      const int distance = kGrid + isFar * width;
      extend(index, {near + outwards * distance, row});
      frame.tunnels.push_back({index, tips[index]});
      edge = near + outwards * std::max(std::abs(edge - near), distance + width);
    }
  }

  Frame finish() {
    low.x -= kGrid;
    high.x += kGrid;
    for (unsigned index = 0; index < tips.size(); ++index) {
      const bool onRight = frame.exits[index].onRight;
      if (endings[index].kind == Ending::Wire)
        extend(index, {onRight ? high.x : low.x, tips[index].y});
      else if (endings[index].kind == Ending::Stub)
        extend(index, tips[index] + Point{onRight ? kGrid : -kGrid, 0});
      frame.exits[index].y -= low.y;
    }
    for (Segment &lead : frame.leads)
      lead = {lead.from - low, lead.to - low};
    for (Frame::Tunnel &tunnel : frame.tunnels)
      tunnel.at = tunnel.at - low;
    frame.size = high - low;
    frame.location = Point{} - low;
    return std::move(frame);
  }

  const Element &element;
  const Outline &outline;
  ArrayRef<Ending> endings;
  Point low;
  Point high;
  /// How far each lead has come.
  std::vector<Point> tips;
  Frame frame;
};

} // namespace

int textWidth(size_t letters) { return gridUp(7 * std::min<size_t>(letters, 200)); }

Frame makeFrame(const Element &element, const Outline &outline, ArrayRef<Ending> endings) {
  return FrameMaker(element, outline, endings).make();
}

} // namespace gatec::circ
