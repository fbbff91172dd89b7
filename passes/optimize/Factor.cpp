#include "passes/optimize/Function.h"

#include <bit>

namespace gatec::aig {
namespace {

/// Bit 2i stands for variable i, and bit 2i + 1 for its inverse.
using Product = uint64_t;
using Products = SmallVector<Product, 16>;

/// Minato and Morreale's irredundant sum of products.
class ProductFinder {
public:
  ProductFinder(unsigned variables, size_t limit) : variables(variables), limit(limit) {}

  /// Adds products of `prefix` and the first `count` variables that cover `ones` and avoid
  /// `zeros`, and returns what they cover.
  Function cover(const Function &ones, const Function &zeros, unsigned count, Product prefix) {
    if (ones.isZero() || isOverLimit())
      return ones;
    if (zeros.isZero()) {
      products.push_back(prefix);
      return ~zeros;
    }
    unsigned top = count - 1;
    while (!ones.dependsOn(top) && !zeros.dependsOn(top))
      --top;
    const Function ones0 = ones.cofactor(top, false), ones1 = ones.cofactor(top, true);
    const Function zeros0 = zeros.cofactor(top, false), zeros1 = zeros.cofactor(top, true);
    const Function low = cover(ones0 & zeros1, zeros0, top, prefix | Product{2} << 2 * top);
    const Function high = cover(ones1 & zeros0, zeros1, top, prefix | Product{1} << 2 * top);
    const Function rest = cover((ones0 & ~low) | (ones1 & ~high), zeros0 | zeros1, top, prefix);
    return (low ^ ((low ^ high) & Function::variable(variables, top))) | rest;
  }

  bool isOverLimit() const { return products.size() > limit; }

  Products products;

private:
  unsigned variables;
  size_t limit;
};

/// The literal that the most products have, as a product.
Product commonestLiteral(ArrayRef<Product> products) {
  std::array<unsigned, 64> counts{};
  for (Product product : products)
    for (; product != 0; product &= product - 1)
      ++counts[std::countr_zero(product)];
  return Product{1} << (std::max_element(counts.begin(), counts.end()) - counts.begin());
}

Signal addSum(LogicGraph &graph, Products products, ArrayRef<Signal> variables) {
  if (llvm::is_contained(products, 0))
    return Signal::constant(true);
  Signal sum = Signal::constant(false);
  while (!products.empty()) {
    const Product literal = commonestLiteral(products);
    Products quotient;
    for (const Product product : products)
      if (product & literal)
        quotient.push_back(product ^ literal);

    // Other literals may multiply the same quotient, as in (a + b)(c + d).
    Signal divisor = Signal::constant(false);
    for (unsigned bit = 0; bit < 2 * variables.size(); ++bit) {
      const Product factor = Product{1} << bit;
      auto isPresent = [&](Product rest) {
        return !(rest & factor) && llvm::is_contained(products, rest | factor);
      };
      if (!llvm::all_of(quotient, isPresent))
        continue;
      divisor = graph.addOr(divisor, variables[bit / 2].invertedIf(bit % 2));
      llvm::erase_if(products, [&](Product product) {
        return (product & factor) && llvm::is_contained(quotient, product ^ factor);
      });
    }
    sum = graph.addOr(sum, graph.addAnd(divisor, addSum(graph, quotient, variables)));
  }
  return sum;
}

} // namespace

std::optional<Signal> addFactored(LogicGraph &graph, const Function &function,
                                  ArrayRef<Signal> variables, size_t mostProducts) {
  ProductFinder finder(variables.size(), mostProducts);
  finder.cover(function, ~function, variables.size(), 0);
  if (finder.isOverLimit())
    return std::nullopt;
  return addSum(graph, finder.products, variables);
}

} // namespace gatec::aig
