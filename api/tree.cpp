#include "api/tree.hpp"

#include "formats/refusal.hpp"

namespace inarow::api {

Explanation tree(const TreeRequest& request) try {
  return explain(parse_tree(request.text, request.branching, request.most_nodes),
                 request.root_maximises);
} catch (const InputError& error) {
  throw Refusal::of(error, Refusal::Code::bad_tree);
}

Explanation tree(const Board& board, const PositionView& view) try {
  return explain(board, view);
} catch (const InputError& error) {
  throw Refusal::of(error, Refusal::Code::bad_tree);
}

}  // namespace inarow::api
