#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <cmath>
#include <deque>
#include <memory>
#include <random>

#include "bench/fit/costs/example.hpp"
#include "bench/fit/costs/tape.hpp"

namespace inarow::costs {
namespace {

using Weights = CostNetwork::Weights;

constexpr std::size_t kBatch = 128;
constexpr float kRate = 0.002F;
constexpr float kDecay = 0.05F;
constexpr float kWeightOfSize = 0.2F;
constexpr float kWeightOfChoice = 2;

float sigmoid(float x) { return 1 / (1 + std::exp(-std::clamp(x, -20.0F, 20.0F))); }

/// The slope of minus the log-likelihood of a label. The logarithm of a cost is taken to be
/// logistic around its estimate, and an unfinished search says only that the cost is higher.
Estimate slope_of_surprise(const Estimate& guess, const Label& label) {
  constexpr float kSpread = 0.7F;
  constexpr float kLn2 = std::numbers::ln2_v<float>;
  const float nodes = std::log2(static_cast<float>(label.nodes) + 4);
  const float chance = sigmoid(kLn2 * guess.odds);
  const float dearer_if_reached = sigmoid((guess.nodes_if_reached - nodes) / kSpread);
  const float dearer_if_not = sigmoid((guess.nodes_if_not - nodes) / kSpread);
  if (label.outcome == Label::kReached)
    return {kLn2 * (chance - 1), (2 * dearer_if_reached - 1) / kSpread, 0};
  if (label.outcome == Label::kFellShort)
    return {kLn2 * chance, 0, (2 * dearer_if_not - 1) / kSpread};
  const float after = chance * dearer_if_reached /
                      (chance * dearer_if_reached + (1 - chance) * dearer_if_not + 1e-20F);
  return {kLn2 * (chance - after), after * (dearer_if_reached - 1) / kSpread,
          (1 - after) * (dearer_if_not - 1) / kSpread};
}

/// How well a network does. A regret is the logarithm of the nodes that the first choice leads to,
/// over those of the cheapest proof.
struct Marks {
  double regret = 0;
  double choices = 0;
  double wrong_outcomes = 0;
  double outcomes = 0;
};

/// Finds the gradient of the loss on a share of each batch.
class Student {
 public:
  Student(const Weights& weights, const Weights& transposed) : tape_(weights, transposed) {}

  Weights gradient{};
  Marks marks;

  void study(const Example& example) {
    if (example.rules.depth > 1) {
      draw(example, layered_);
    } else {
      draw(example, flat_);
    }
    tape_.clear();
    outputs_.clear();
    CostNetwork::run(sketch_, tape_,
                     [&](int /*index*/, Tape::Layer output) { outputs_.push_back(output); });
    std::array<Estimate, Sketch::kMaxColumns> guesses;
    std::array<Estimate, Sketch::kMaxColumns> slopes;
    std::uint64_t nodes = 0;
    for (std::size_t move = 0; move < outputs_.size(); ++move) {
      const Label& label = example.labels.at(move);
      guesses[move] = CostNetwork::estimate_of(outputs_[move].value());
      slopes[move] = slope_of_surprise(guesses[move], label);
      nodes += label.nodes;
      marks.outcomes += label.outcome != Label::kUnfinished ? 1 : 0;
      marks.wrong_outcomes +=
          label.outcome == (guesses[move].odds > 0 ? Label::kFellShort : Label::kReached) ? 1 : 0;
    }
    add_slopes_of_choice(example.labels, guesses, slopes);
    // Large positions are few, and decide the most.
    const float weight = std::pow(static_cast<float>(nodes + 1000), kWeightOfSize);
    for (std::size_t move = 0; move < outputs_.size(); ++move) {
      const auto [odds, if_reached, if_not] = slopes[move];
      tape_.slope_at(outputs_[move]) = Neurons{{odds, if_reached, if_not}} * weight;
    }
    tape_.carry_back(gradient);
  }

 private:
  template <class Game>
  struct Easel {
    explicit Easel(const Rules& board) : rules(board), game(board), sketcher(game) {}

    Rules rules;
    Game game;
    Sketcher<Game> sketcher;
  };

  template <class Game>
  void draw(const Example& example, std::deque<Easel<Game>>& easels) {
    const auto found = std::find_if(easels.begin(), easels.end(),
                                    [&](const auto& each) { return each.rules == example.rules; });
    const auto& easel = found != easels.end() ? *found : easels.emplace_back(example.rules);
    const auto position = easel.game.position_of(example.mover, example.occupied);
    typename Game::Children children;
    if (easel.game.expand(position, example.target, children) ||
        children.size != std::ssize(example.labels))
      throw std::runtime_error("an example was labelled under other rules of pruning");
    easel.sketcher.draw(position, example.target, children, sketch_);
  }

  /// Only differences between siblings choose a move, so they get a loss of their own: minus the
  /// logarithm of the worth of a move that is drawn with a chance that falls with its price.
  void add_slopes_of_choice(std::span<const Label> labels, std::span<const Estimate> guesses,
                            std::span<Estimate> slopes) {
    std::array<float, Sketch::kMaxColumns> chances{};
    std::array<float, Sketch::kMaxColumns> worths{};
    float all_chances = 0;
    float worth = 0;
    for (std::size_t move = 0; move < labels.size(); ++move) {
      all_chances += chances[move] =
          std::pow(guesses[move].price_of_proof() / 1024, -2.0F) + 1e-15F;
      if (labels[move].outcome == Label::kReached)
        worths[move] = std::pow(static_cast<float>(labels[move].nodes + 30) / 1024, -2.0F);
      worth += chances[move] * worths[move];
    }
    if (worth == 0) return;
    for (std::size_t move = 0; move < labels.size(); ++move) {
      const float slope =
          kWeightOfChoice * chances[move] * (worths[move] / worth - 1 / all_chances);
      slopes[move].nodes_if_reached += slope;
      slopes[move].odds -= slope / (1 + about_exp2(guesses[move].odds));
    }
    const float chosen = worths[std::max_element(chances.begin(), chances.end()) - chances.begin()];
    marks.regret +=
        std::log(
            std::min(*std::max_element(worths.begin(), worths.end()) / (chosen + 1e-20F), 16.0F)) /
        2;
    marks.choices += 1;
  }

  Tape tape_;
  Sketch sketch_{};
  std::vector<Tape::Layer> outputs_;
  std::deque<Easel<FlatGame>> flat_;
  std::deque<Easel<LayeredGame>> layered_;
};

/// Adam with weight decay, on batches that a fixed number of students share.
class Course {
 public:
  explicit Course(Weights& weights) : weights_(weights) {
    Tape::transpose(weights_, transposed_);
    for (int each = 0; each < 2; ++each) students_.emplace_back(weights_, transposed_);
  }

  void step(std::span<const Example> batch, float rate) {
    tbb::parallel_for(std::size_t{0}, students_.size(), [&](std::size_t student) {
      students_[student].gradient = {};
      for (std::size_t at = student; at < batch.size(); at += students_.size())
        students_[student].study(batch[at]);
    });
    if (rate == 0) return;
    for (int row = 0; row < CostNetwork::kRows; ++row) {
      Neurons slopes{};
      for (const Student& student : students_) slopes = slopes + student.gradient[row];
      for (std::size_t unit = 0; unit < Neurons::kCount; ++unit) {
        const float slope = slopes.values[unit];
        float& trend = trends_[row].values[unit];
        float& energy = energies_[row].values[unit];
        float& weight = weights_[row].values[unit];
        trend = 0.9F * trend + 0.1F * slope + 1e-12F;
        energy = 0.995F * energy + 0.005F * slope * slope + 1e-4F;
        weight -= rate * (trend / std::sqrt(energy) + kDecay * weight);
      }
    }
    Tape::transpose(weights_, transposed_);
  }

  /// Since the last time.
  std::string marks() {
    const Marks marks = students_[0].marks;
    students_[0].marks = {};
    return fmt::format("first choice {:.3f} times the cheapest, {:.1f}% of outcomes wrong",
                       std::exp(marks.regret / marks.choices),
                       100 * marks.wrong_outcomes / marks.outcomes);
  }

 private:
  Weights& weights_;
  Weights transposed_{};
  Weights trends_{};
  Weights energies_{};
  std::deque<Student> students_;
};

void randomise(Weights& weights, std::mt19937& random) {
  for (int row = 0; row < CostNetwork::kRows; ++row) {
    const bool is_small = row < CostNetwork::kFromFeatures || row >= CostNetwork::kOutput ||
                          (row >= CostNetwork::kFromSum && row < CostNetwork::kFromMost);
    for (float& weight : weights[row].values)
      weight = (static_cast<float>(random() % 2001) / 1000 - 1) * (is_small ? 0.06F : 0.25F);
  }
}

}  // namespace

void train(std::vector<Example> examples, int epochs, Weights& weights) {
  std::mt19937 random(1);
  if (weights[0].values == Neurons{}.values) randomise(weights, random);
  // Examples from one root are alike, so those that are held out are not drawn at random.
  const auto studied = std::span(examples).first(
      examples.size() - std::min<std::size_t>(examples.size() / 20, 20000));
  const auto course = std::make_unique<Course>(weights);
  const std::size_t steps = studied.size() / kBatch;
  for (int epoch = 0; epoch < epochs; ++epoch) {
    std::shuffle(studied.begin(), studied.end(), random);
    for (std::size_t step = 0; step < steps; ++step) {
      const float done =
          static_cast<float>(epoch * steps + step + 1) / static_cast<float>(epochs * steps);
      course->step(studied.subspan(step * kBatch, kBatch), kRate * std::min(30 * done, 1 - done));
    }
    const std::string on_studied = course->marks();
    course->step(std::span(examples).subspan(studied.size()), 0);
    fmt::print(stderr, "epoch {}: {}; held out: {}\n", epoch + 1, on_studied, course->marks());
  }
}

}  // namespace inarow::costs
