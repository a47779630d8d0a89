import Std.Data.HashSet
import Inarow.Symmetry

/-! docs/proofs.md, "Lemmas": the boards that a strategy has settled so far. -/
namespace Inarow

instance {size} : BEq (Grid size) := ⟨fun one other => decide (one.letters = other.letters)⟩

instance {size} : LawfulBEq (Grid size) where
  rfl := decide_eq_true rfl
  eq_of_beq {one other} same := by
    cases one; cases other
    congr
    exact of_decide_eq_true same

instance {size} : Hashable (Grid size) := ⟨fun grid => hash grid.letters⟩

structure Lemmas (rules : Rules) (goal : Goal) where
  symmetries : Array (Symmetry rules.game)
  keys : Std.HashSet rules.Grid
  hold : ∀ key ∈ keys, rules.game.Holds goal key.board

namespace Lemmas
variable {rules : Rules} {goal : Goal}

def empty (symmetries : Array (Symmetry rules.game)) : Lemmas rules goal := ⟨symmetries, ∅, by simp⟩

variable (lemmas : Lemmas rules goal) (grid : rules.Grid)

def insert (holds : rules.game.Holds goal grid.board) : Lemmas rules goal :=
  { lemmas with
    keys := lemmas.keys.insert (rules.keyOf lemmas.symmetries grid)
    hold := fun key mem => by
      rcases Std.HashSet.mem_insert.1 mem with same | earlier
      · exact eq_of_beq same ▸ (rules.holds_keyOf ..).2 holds
      · exact lemmas.hold key earlier }

def settle (ending : End) : Bool :=
  match ending with
  | .none => lemmas.keys.contains (rules.keyOf lemmas.symmetries grid)
  | _ => ending.meets rules.game goal

theorem settle_sound {ending : End} (is : ending.Describes rules.game grid.board)
    (settled : lemmas.settle grid ending) :
    rules.game.Reaches goal grid.board goal.player.other := by
  unfold settle at settled
  split at settled
  · exact (rules.holds_keyOf ..).1 (lemmas.hold _ settled) is
  · have ⟨over, met⟩ := (is.meets_iff goal).1 settled
    exact .ended over met

/-- Whether the player's move is legal, and leads to a settled board. -/
def acceptMove (move : Nat) : Bool :=
  rules.isPlayable grid move &&
    let next := grid.put move goal.player
    lemmas.settle next (rules.endAfter next move goal.player)

theorem acceptMove_sound {move} (isOpen : ¬rules.game.IsOver grid.board)
    (accepted : lemmas.acceptMove grid move) : rules.game.Reaches goal grid.board goal.player := by
  simp only [acceptMove, Bool.and_eq_true, Rules.isPlayable_iff] at accepted
  have ⟨legal, settled⟩ := accepted
  have is := rules.endAfter_describes grid goal.player isOpen legal
  refine .someMove move isOpen legal ?_
  rw [← grid.board_put legal.1] at is ⊢
  exact lemmas.settle_sound _ is settled

end Lemmas
end Inarow
