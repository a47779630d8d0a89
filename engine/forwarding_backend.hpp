#pragma once

#include "engine/backend.hpp"

// Not part of the public API.
namespace inarow {

/// The base of a backend that adds something to another.
class ForwardingBackend : public Backend {
 public:
  explicit ForwardingBackend(std::unique_ptr<Backend> inner) : inner_(std::move(inner)) {}

  Bounds bounds(const Board& board) const override { return inner_->bounds(board); }
  Score next_target(Bounds known, int empty_cells) const override {
    return inner_->next_target(known, empty_cells);
  }
  std::vector<Move> candidates(const Board& board, Score target) const override {
    return inner_->candidates(board, target);
  }
  std::vector<Move> forcing_win(const Board& board) const override {
    return inner_->forcing_win(board);
  }
  bool walk_defence(const Board& board, Job& job, const DefenceSink& sink) override {
    return inner_->walk_defence(board, job, sink);
  }
  std::size_t room_for_facts() const override { return inner_->room_for_facts(); }
  void learn(const Fact& fact) override { inner_->learn(fact); }
  void conclude(const Board& board, Bounds proved, std::uint64_t nodes) override {
    inner_->conclude(board, proved, nodes);
  }
  double table_fill() const override { return inner_->table_fill(); }
  void clear() override { inner_->clear(); }

 protected:
  Backend& inner() const { return *inner_; }

 private:
  std::unique_ptr<Backend> inner_;
};

}  // namespace inarow
