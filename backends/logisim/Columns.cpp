#include "backends/logisim/Columns.h"

#include "backends/logisim/Frame.h"

#include <cmath>

namespace gatec::circ {
namespace {

/// Each node comes after its readers, as far as loops allow.
std::vector<unsigned> readersFirst(ArrayRef<std::vector<unsigned>> readers) {
  std::vector<unsigned> order;
  std::vector<bool> seen(readers.size());
  std::vector<std::pair<unsigned, unsigned>> path;
  auto enter = [&](unsigned node) {
    if (!seen[node])
      path.emplace_back(node, 0);
    seen[node] = true;
  };
  for (unsigned root = 0; root < readers.size(); ++root)
    for (enter(root); !path.empty();) {
      const auto [node, next] = path.back();
      if (next < readers[node].size()) {
        ++path.back().second;
        enter(readers[node][next]);
      } else {
        order.push_back(node);
        path.pop_back();
      }
    }
  return order;
}

class Stacker {
public:
  Stacker(ArrayRef<Block> blocks, ArrayRef<Link> links)
      : blocks(blocks), tops(blocks.size()), wishes(blocks.size()), pulls(blocks.size()) {
    for (unsigned block = 0; block < blocks.size(); ++block) {
      columns.resize(std::max<size_t>(columns.size(), blocks[block].column + 1));
      columns[blocks[block].column].push_back(block);
    }
    for (const Link &link : links) {
      pulls[link.to].push_back({link.from, link.fromY - link.toY, Pull::Left});
      pulls[link.from].push_back({link.to, link.toY - link.fromY, Pull::Right});
    }
  }

  std::vector<int> run() {
    constexpr unsigned kRounds = 6;
    for (const std::vector<unsigned> &column : columns)
      pack(column);
    for (unsigned round = 0; round < kRounds; ++round) {
      const bool isEarly = round < kRounds / 2;
      for (std::vector<unsigned> &column : columns)
        arrange(column, isEarly ? Pull::Left : Pull::Both);
      for (std::vector<unsigned> &column : llvm::reverse(columns))
        arrange(column, isEarly ? Pull::Right : Pull::Both);
    }
    for (const std::vector<unsigned> &column : columns)
      straighten(column);
    const int highest = tops.empty() ? 0 : *std::min_element(tops.begin(), tops.end());
    for (int &top : tops)
      top -= highest;
    return std::move(tops);
  }

private:
  struct Pull {
    enum Side { Left = 1, Right = 2, Both = 3 };
    unsigned other;
    int offset;
    Side side;
  };

  /// From one block's top to the next one's. A bare wire needs only the next row.
  int pitch(unsigned block) const {
    return blocks[block].height + (blocks[block].height ? 2 * kGrid : kGrid);
  }

  void arrange(std::vector<unsigned> &column, Pull::Side sides) {
    std::vector<unsigned> ordered;
    for (const unsigned block : column) {
      double sum = 0;
      unsigned count = 0;
      for (const Pull &pull : pulls[block])
        if (pull.side & sides) {
          sum += tops[pull.other] + pull.offset;
          ++count;
        }
      wishes[block] = count ? sum / count : tops[block];
      if (blocks[block].keepsOrder)
        ordered.push_back(block);
    }
    auto middle = [&](unsigned block) { return wishes[block] + blocks[block].height / 2.0; };
    llvm::stable_sort(column, [&](unsigned a, unsigned b) { return middle(a) < middle(b); });
    for (unsigned next = 0; unsigned &block : column)
      if (blocks[block].keepsOrder)
        block = ordered[next++];
    pack(column);
  }

  /// Blocks that would overlap are pooled, and a pool sits at the mean of its members' wishes.
  void pack(ArrayRef<unsigned> column) {
    struct Pool {
      double sum;
      unsigned count;
    };
    std::vector<Pool> pools;
    int above = 0;
    for (const unsigned block : column) {
      Pool pool{wishes[block] - above, 1};
      for (; !pools.empty() && pools.back().sum / pools.back().count > pool.sum / pool.count;
           pools.pop_back())
        pool = {pool.sum + pools.back().sum, pool.count + pools.back().count};
      pools.push_back(pool);
      above += pitch(block);
    }
    above = 0;
    for (const Pool &pool : pools) {
      const int shift = kGrid * static_cast<int>(std::lround(pool.sum / pool.count / kGrid));
      for (const unsigned block : column.take_front(pool.count)) {
        tops[block] = shift + above;
        above += pitch(block);
      }
      column = column.drop_front(pool.count);
    }
  }

  /// Moves each block, within the gap that it has, to where most of its wires are level.
  void straighten(ArrayRef<unsigned> column) {
    for (size_t index = 0; index < column.size(); ++index) {
      const unsigned block = column[index];
      auto fits = [&](int top) {
        return (index == 0 || top >= tops[column[index - 1]] + pitch(column[index - 1])) &&
               (index + 1 == column.size() || top + pitch(block) <= tops[column[index + 1]]);
      };
      auto levelWires = [&](int top) {
        return llvm::count_if(
            pulls[block], [&](const Pull &pull) { return tops[pull.other] + pull.offset == top; });
      };
      for (const Pull &pull : pulls[block])
        if (const int top = tops[pull.other] + pull.offset;
            fits(top) && levelWires(top) > levelWires(tops[block]))
          tops[block] = top;
    }
  }

  ArrayRef<Block> blocks;
  std::vector<int> tops;
  std::vector<double> wishes;
  std::vector<SmallVector<Pull, 2>> pulls;
  std::vector<std::vector<unsigned>> columns;
};

} // namespace

std::vector<unsigned> assignColumns(ArrayRef<std::vector<unsigned>> readers,
                                    function_ref<bool(unsigned)> staysLeft) {
  const std::vector<unsigned> order = readersFirst(readers);
  std::vector<unsigned> rank(order.size());
  std::vector<unsigned> columns(order.size());
  for (unsigned index = 0; index < order.size(); ++index) {
    rank[order[index]] = index;
    columns[index] = staysLeft(index) ? 0 : 1;
  }
  for (const unsigned node : llvm::reverse(order))
    for (const unsigned reader : readers[node])
      if (rank[reader] < rank[node] && !staysLeft(reader))
        columns[reader] = std::max(columns[reader], columns[node] + 1);
  for (const unsigned node : order) {
    unsigned nearest = ~0U;
    for (const unsigned reader : readers[node])
      if (rank[reader] < rank[node] && !staysLeft(reader))
        nearest = std::min(nearest, columns[reader]);
    if (nearest != ~0U && !staysLeft(node))
      columns[node] = nearest - 1;
  }
  return columns;
}

std::vector<int> stackBlocks(ArrayRef<Block> blocks, ArrayRef<Link> links) {
  return Stacker(blocks, links).run();
}

} // namespace gatec::circ
