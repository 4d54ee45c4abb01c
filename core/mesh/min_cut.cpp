#include "core/mesh/min_cut.hpp"

#include <boost/graph/boykov_kolmogorov_max_flow.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <numeric>

namespace palatrace {

std::vector<bool> solve_cut(const CutProblem& problem) {
  using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                                   boost::no_property, Index, Index>;
  using Edge = Graph::edge_descriptor;
  const auto source = static_cast<Index>(problem.gains.size());
  const Index sink = source + 1;
  const auto for_each_link = [&](auto visit) {
    for (const CutProblem::Link& link : problem.links) visit(link.first, link.second, link.cost, link.cost);
    for (Index node = 0; node < source; ++node) {
      const float gain = problem.gains[node];
      if (gain > 0)
        visit(source, node, gain, 0.0F);
      else
        visit(node, sink, -gain, 0.0F);
    }
  };

  // The graph wants its edges sorted by their start, each with the place of its reverse.
  std::vector<Index> next_edge(sink + 2, 0);
  for_each_link([&](Index from, Index to, float, float) {
    ++next_edge[from + 1];
    ++next_edge[to + 1];
  });
  std::partial_sum(next_edge.begin(), next_edge.end(), next_edge.begin());
  std::vector<std::pair<Index, Index>> ends(next_edge.back());
  std::vector<std::int64_t> capacities(ends.size());
  std::vector<Edge> reverses(ends.size());
  for_each_link([&](Index from, Index to, float forward, float backward) {
    const Index there = next_edge[from]++;
    const Index back = next_edge[to]++;
    ends[there] = {from, to};
    ends[back] = {to, from};
    capacities[there] = std::llround(forward * 1e5F);  // Whole numbers saturate exactly.
    capacities[back] = std::llround(backward * 1e5F);
    reverses[there] = Edge(to, back);
    reverses[back] = Edge(from, there);
  });
  Graph graph(boost::edges_are_sorted, ends.begin(), ends.end(), sink + 1);

  std::vector<std::int64_t> residuals(ends.size());
  std::vector<boost::default_color_type> trees(sink + 1);
  const auto per_edge = [&](auto& values) {
    return boost::make_iterator_property_map(values.begin(), get(boost::edge_index, graph));
  };
  const auto node_index = get(boost::vertex_index, graph);
  boost::boykov_kolmogorov_max_flow(graph, per_edge(capacities), per_edge(residuals), per_edge(reverses),
                                    boost::make_iterator_property_map(trees.begin(), node_index), node_index, source,
                                    sink);

  std::vector<bool> sides(source);
  for (Index node = 0; node < source; ++node) sides[node] = trees[node] == boost::black_color;
  return sides;
}

}  // namespace palatrace
