import Inarow.Answers
import Inarow.FollowUp
import Inarow.Pairing
import Inarow.Pattern

/-! A lemma joins its strategy only with a proof that it holds. Each rule's theorem gives that. -/
namespace Inarow

inductive Reason
  | answers (answers : Answers)
  | pairing (pairs : List (Nat × Nat))
  | followUp (claimed : List Nat)
  | pattern (usesOwnLines : Bool) (defence : Defence)

structure Strategy (rules : Rules) (goal : Goal) where
  lemmas : Lemmas rules goal
  patterns : rules.Patterns goal.player := #[]

namespace Strategy
variable {rules : Rules} {goal : Goal} (strategy : Strategy rules goal) (grid : rules.Grid)

@[inline] private def addUnless (flaw : Option String)
    (sound : flaw = none → rules.game.Holds goal grid.board) :
    Except String (Strategy rules goal) :=
  if rules.isOver grid then throw "the game is over on this board"
  else match flaw with
    | some flaw => throw flaw
    | none => pure { strategy with lemmas := strategy.lemmas.insert grid (sound rfl) }

def addPattern (pattern : Pattern rules.game.size) (defence : Defence) :
    Except String (Strategy rules goal) :=
  if free : ¬rules.game.IsFreePlacement then throw "patterns are not for gravity or misere"
  else if draws : goal.mustWin then throw "a pattern only holds a draw"
  else if normal : pattern.usesOwnLines ∧ rules.game.exact then
    throw "`defends` does not hold under exact"
  else
    let ⟨lemmas, patterns⟩ := strategy
    match checked : Rules.flawInPattern lemmas.symmetries patterns pattern defence with
    | some flaw => throw flaw
    | none =>
      have safe := Rules.pattern_sound _ _ checked
      have holds := safe.holds (by grind) (by grind) (by grind)
      pure {
        patterns := patterns.push ⟨pattern, safe⟩
        lemmas := if whole : rules.isWhole pattern then lemmas.insert _ (holds whole) else lemmas }

def add (attacks : Array Attack) : Reason → Except String (Strategy rules goal)
  | .answers answers =>
    strategy.addUnless grid
      ((strategy.lemmas.unanswered grid answers attacks).map
        (s!"the opponent's move {·} has no answer that holds"))
      fun checked => strategy.lemmas.answers_sound grid answers (Option.map_eq_none_iff.1 checked)
  | .pairing pairs => strategy.addUnless grid _ (rules.pairing_sound goal grid pairs)
  | .followUp claimed => strategy.addUnless grid _ (rules.followUp_sound goal claimed grid)
  | .pattern usesOwnLines defence => strategy.addPattern ⟨grid, usesOwnLines⟩ defence

/-- docs/proofs.md, "The root". -/
def flawInRoot (toMove : Side) (move : Option Nat) : Option String :=
  let ending := rules.endOf grid toMove.other
  if rules.hasLine grid toMove then some "the side to move already has a line"
  else if move.isSome ≠ (ending = .none ∧ toMove = goal.player) then
    some "the root has a move if, and only if, one is due"
  else if !move.elim (strategy.lemmas.settle grid ending) (strategy.lemmas.acceptMove grid) then
    some "the goal is not proved for the claim's board"
  else none

theorem root_sound {toMove move} (checked : strategy.flawInRoot grid toMove move = none) :
    rules.game.Reaches goal grid.board toMove := by
  simp only [flawInRoot, ite_some_eq_none] at checked
  simp at checked
  obtain ⟨noLine, due, accepted⟩ := checked
  have is := rules.endOf_describes grid (mover := toMove.other) (by simpa)
  cases move with
  | some move =>
    obtain ⟨isOpen, rfl⟩ := due.1 rfl
    rw [isOpen] at is
    exact strategy.lemmas.acceptMove_sound grid is accepted
  | none =>
    have reaches := strategy.lemmas.settle_sound grid is accepted
    rcases toMove.eq_or_other goal.player with rfl | rfl
    · have ⟨over, met⟩ :=
        (is.meets_iff goal).1 (by simp at due; simpa [Lemmas.settle, due] using accepted)
      exact .ended over met
    · exact reaches

end Strategy
end Inarow
