import Inarow.Play

/-!
The game that a pattern stands for, with no board. Each side has a test of whether some further
cells would give it a line. A move is any number: one that neither test looks at is a pass.
Nothing here is run.
-/
namespace Inarow

structure Contest where
  (opponent player : (Nat → Prop) → Prop)
  opponent_mono : ∀ {cells more : Nat → Prop}, opponent cells → (∀ cell, cells cell → more cell) →
    opponent more
  player_mono : ∀ {cells more : Nat → Prop}, player cells → (∀ cell, cells cell → more cell) →
    player more

namespace Contest
variable (contest : Contest)

/-- After the opponent's move, and the player's answer. -/
def after (move answer : Nat) : Contest where
  opponent cells := contest.opponent fun cell => cell = move ∨ cells cell ∧ cell ≠ answer
  player cells := contest.player fun cell => cell ≠ move ∧ (cells cell ∨ cell = answer)
  opponent_mono wins _ := contest.opponent_mono wins (by grind)
  player_mono wins _ := contest.player_mono wins (by grind)

/-- The player has a line already, or the opponent, to move, gets none first in so many rounds. -/
def SafeFor : Nat → Contest → Prop
  | 0, _ => True
  | rounds + 1, contest => contest.player (fun _ => False) ∨
    ∀ move, ¬contest.opponent (· = move) ∧ ∃ answer, SafeFor rounds (contest.after move answer)

def Safe : Prop := ∀ rounds, SafeFor rounds contest

/-- The opponent's move makes no line, and the player has an answer that is safe. -/
def Meets (move : Nat) : Prop :=
  ¬contest.opponent (· = move) ∧ ∃ answer, (contest.after move answer).Safe

/-- The player is no worse off here than `there`, whose cell n stands for cell `source n` here. -/
structure IsNoWorse (here there : Contest) (source : Nat → Nat := id) : Prop where
  opponent : ∀ cells, here.opponent cells → there.opponent fun cell => cells (source cell)
  player : ∀ cells : Nat → Prop, there.player (fun cell => cells (source cell)) → here.player cells

variable {contest} {here there : Contest} {rounds : Nat}

theorem safe_of_meets (meets : ∀ move, contest.Meets move) : contest.Safe
  | 0 => trivial
  | rounds + 1 => .inr fun move => ⟨(meets move).1, (meets move).2.imp fun _ safe => safe rounds⟩

theorem safe_of_line (line : contest.player fun _ => False) : contest.Safe
  | 0 => trivial
  | _ + 1 => .inl line

theorem SafeFor.fewer (safe : SafeFor (rounds + 1) contest) : SafeFor rounds contest := by
  induction rounds generalizing contest with
  | zero => trivial
  | succ rounds ih => exact safe.imp_right fun all move =>
    ⟨(all move).1, (all move).2.imp fun _ => ih⟩

/-- The player plays here as if this were there. -/
theorem SafeFor.rename {source image : Nat → Nat} (safe : SafeFor rounds there)
    (better : here.IsNoWorse there source)
    (inverse : ∀ cell other, source cell = other ↔ cell = image other) : SafeFor rounds here := by
  induction rounds generalizing here there with
  | zero => trivial
  | succ rounds ih =>
    refine safe.imp (better.player _) fun all move => ?_
    obtain ⟨noLine, answer, safe⟩ := all (image move)
    refine ⟨fun line => noLine (there.opponent_mono (better.opponent _ line) (by grind)),
      source answer, ih safe ⟨?_, ?_⟩⟩
    · exact fun cells wins => there.opponent_mono (better.opponent _ wins) (by grind)
    · exact fun cells wins => better.player _ (there.player_mono wins (by grind))

theorem SafeFor.mono (safe : SafeFor rounds there) (better : here.IsNoWorse there) :
    SafeFor rounds here :=
  safe.rename (image := id) better fun _ _ => .rfl

theorem Safe.mono (safe : there.Safe) (better : here.IsNoWorse there) : here.Safe :=
  fun rounds => (safe rounds).mono better

/-- The opponent gets either cell of a pair but never both, and the player gets neither. -/
def paired (contest : Contest) (one other : Nat) : Contest where
  opponent cells := contest.opponent (fun cell => cell ≠ other ∧ (cells cell ∨ cell = one)) ∨
    contest.opponent (fun cell => cell ≠ one ∧ (cells cell ∨ cell = other))
  player cells := contest.player fun cell => cells cell ∧ cell ≠ one ∧ cell ≠ other
  opponent_mono wins _ :=
    wins.imp (contest.opponent_mono · (by grind)) (contest.opponent_mono · (by grind))
  player_mono wins _ := contest.player_mono wins (by grind)

/-- The player answers a move in the pair on its other cell. -/
theorem Safe.of_paired {one other} (safe : (contest.paired one other).Safe) (differ : one ≠ other) :
    contest.Safe := by
  intro rounds
  replace safe := safe rounds
  induction rounds generalizing contest with
  | zero => trivial
  | succ rounds ih =>
    have fewer := safe.fewer
    refine safe.imp (contest.player_mono · (by grind)) fun all move => ?_
    obtain ⟨noLine, answer, safe⟩ := all move
    by_cases isOne : move = one
    · exact ⟨fun line => noLine (.inl (contest.opponent_mono line (by grind))), other, fewer.mono
        ⟨fun _ wins => .inl (contest.opponent_mono wins (by grind)), fun _ wins =>
          contest.player_mono wins (by grind)⟩⟩
    by_cases isOther : move = other
    · exact ⟨fun line => noLine (.inr (contest.opponent_mono line (by grind))), one, fewer.mono
        ⟨fun _ wins => .inr (contest.opponent_mono wins (by grind)), fun _ wins =>
          contest.player_mono wins (by grind)⟩⟩
    exact ⟨fun line => noLine (.inl (contest.opponent_mono line (by grind))), answer, ih (safe.mono
      ⟨fun _ wins => wins.imp (contest.opponent_mono · (by grind))
        (contest.opponent_mono · (by grind)),
       fun _ wins => contest.player_mono wins (by grind)⟩)⟩

end Contest
end Inarow
