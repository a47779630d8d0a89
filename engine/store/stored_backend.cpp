#include "engine/store/stored_backend.hpp"

#include "engine/forwarding_backend.hpp"

namespace inarow {
namespace {

class StoredBackend final : public ForwardingBackend {
 public:
  StoredBackend(std::unique_ptr<Backend> inner, std::shared_ptr<Store> store,
                std::uint64_t least_nodes)
      : ForwardingBackend(std::move(inner)), store_(std::move(store)), least_nodes_(least_nodes) {}

  Bounds bounds(const Board& board) const override {
    const Bounds known = inner().bounds(board) & store_->find(PackedBoard::of(board));
    if (known.lower <= known.upper) return known;
    throw InputError("the store '" + store_->name() + "' holds a score that is not possible");
  }

  Score search(const Board& board, Bounds window, Job& job) override {
    if (board.is_finished()) return inner().search(board, window, job);
    if (const Bounds known = window.clamp(bounds(board)); known.is_exact()) return known.lower;
    recall();
    job.pass_facts_to([this, &job](const Fact& fact) { keep(fact, job); });
    const std::uint64_t nodes_before = job.nodes();
    const Score score = inner().search(board, window, job);
    keep({PackedBoard::of(board), window.proved_by(score), job.nodes() - nodes_before}, job);
    return score;
  }

  std::optional<Move> proved_move(const Board& board, Score target, Job& job) override {
    for (const Move move : board.moves()) {
      if (-store_->find(PackedBoard::of(board.after(move))).upper >= target) return move;
    }
    return inner().proved_move(board, target, job);
  }

  void conclude(const Board& board, Bounds proved, std::uint64_t nodes) override {
    inner().conclude(board, proved, nodes);
    if (store_->is_read_only() || board.is_finished()) return;
    const PackedBoard packed = PackedBoard::of(board);
    const Bounds stored = store_->find(packed);
    if ((stored & proved) != stored) store_->add({packed, proved, nodes});
  }

  void clear() override {
    inner().clear();
    is_recalled_ = false;
  }

 private:
  /// The search meets stored positions in its table, so it never has to ask the store.
  void recall() {
    const std::lock_guard lock(recalling_);
    if (is_recalled_) return;
    try {
      store_->recall(inner().room_for_facts(), [&](const Fact& fact) { inner().learn(fact); });
      is_recalled_ = true;
    } catch (const StoreLocked&) {
      // The next search tries again.
    }
  }

  void keep(const Fact& fact, const Job& job) const {
    if (fact.nodes >= std::max(least_nodes_, Fact::least_nodes_after(job.nodes())))
      store_->add(fact);
  }

  std::shared_ptr<Store> store_;
  std::uint64_t least_nodes_;
  std::mutex recalling_;
  bool is_recalled_ = false;
};

}  // namespace

void attach_store(Solver& solver, std::shared_ptr<Store> store, std::uint64_t least_nodes) {
  SolverParts& parts = SolverParts::of(solver);
  if (!store->is_read_only()) parts.store = store;
  parts.backend =
      std::make_unique<StoredBackend>(std::move(parts.backend), std::move(store), least_nodes);
}

}  // namespace inarow
