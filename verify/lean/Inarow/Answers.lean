import Inarow.Attack
import Inarow.Lemmas
import Inarow.Sequence

/-! docs/proofs.md, "Answers". -/
namespace Inarow

structure Answers where
  listed : List (Nat × Nat) := []
  toAnyOther : Option Nat := none
  sequences : List (List Nat) := []
  /-- There are none before version 3. -/
  replies : Option Replies := none

def Answers.to (answers : Answers) (move : Nat) : Option Nat :=
  (answers.listed.find? (·.1 = move)).map (·.2)

namespace Lemmas
variable {rules : Rules} {goal : Goal} (lemmas : Lemmas rules goal) (grid : rules.Grid)
    (answers : Answers)

/-- The rules in the order of the document. `met` are the moves that the replies meet. -/
def isAnswered (met : CellSet) (move : Nat) : Bool :=
  let next := grid.put move goal.player.other
  match rules.endAfter next move goal.player.other with
  | .none =>
    match answers.to move with
    | some answer => lemmas.acceptMove next answer
    | none =>
      (rules.game.IsFreePlacement &&
        (met.has move || answers.sequences.any (rules.sequenceWins goal.player next))) ||
      answers.toAnyOther.any (lemmas.acceptMove next)
  | ending => ending.meets rules.game goal

/-- The first move of the opponent's for which no rule holds. -/
def unanswered (attacks : Array Attack) : Option Nat :=
  let moves := rules.cells.filter (rules.isPlayable grid)
  let unlisted := moves.filter fun move => (answers.to move).isNone
  let met := CellSet.ofList <| match answers.replies with
    | none => []
    | some replies => rules.metByReplies attacks goal.player grid replies unlisted
  moves.find? (!lemmas.isAnswered grid answers met ·)

theorem isAnswered_sound {met move} (isOpen : ¬rules.game.IsOver grid.board)
    (legal : rules.game.Playable grid.board move)
    (wins : rules.game.IsFreePlacement → CellSet.has met move →
      rules.game.WinsOnMove goal (grid.board.put move goal.player.other))
    (answered : lemmas.isAnswered grid answers met move) :
    rules.game.Reaches goal (grid.board.put move goal.player.other) goal.player := by
  have is := rules.endAfter_describes grid goal.player.other isOpen legal
  rw [← grid.board_put legal.1] at is wins ⊢
  simp only [isAnswered] at answered
  split at answered
  · rw [‹rules.endAfter .. = _›] at is
    split at answered
    · exact lemmas.acceptMove_sound _ is answered
    simp only [Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq, List.any_eq_true,
      Option.any_eq_true] at answered
    rcases answered with ⟨free, met | ⟨_, _, sequence⟩⟩ | ⟨_, _, accepted⟩
    · exact (wins free met).2 (Game.not_isOver.1 is).1
    · exact (rules.sequenceWins_sound free sequence).2 (Game.not_isOver.1 is).1
    · exact lemmas.acceptMove_sound _ is accepted
  · have ⟨over, met⟩ := (is.meets_iff goal).1 answered
    exact .ended over met

theorem answers_sound {attacks} (checked : lemmas.unanswered grid answers attacks = none) :
    rules.game.Holds goal grid.board := by
  refine fun isOpen => .everyMove isOpen fun move legal => ?_
  have answered := List.find?_eq_none.1 checked move (by simp [legal, legal.1])
  rw [Bool.not_eq_true', Bool.not_eq_false] at answered
  refine lemmas.isAnswered_sound grid answers isOpen legal (fun free met => ?_) answered
  have met := (of_decide_eq_true (CellSet.has_ofList .. ▸ met)).1
  split at met
  · contradiction
  · exact rules.metByReplies_sound _ _ _ free met legal

end Lemmas
end Inarow
