import Inarow.Pattern.Domination
import Inarow.Pattern.PairedAnswer
import Inarow.Pattern.Potential
import Inarow.Pattern.Written

/-! docs/proofs.md, "Patterns": the rules in their order. -/
namespace Inarow

/-- `ANSWER:PATTERN:SYMMETRY`. Patterns count from 0, and symmetries from 1. -/
structure Plan where
  (answer pattern symmetry : Nat)

structure Defence where
  pairs : List (Nat × Nat) := []
  plans : List Plan := []
  pairedAnswers : List PairedAnswer := []

namespace Rules
variable {rules : Rules} {player : Side}
variable (symmetries : Array (Symmetry rules.game)) (earlier : rules.Patterns player)

def targetOf (plan : Plan) : Option Position :=
  earlier[plan.pattern]?.bind fun pattern =>
    match plan.symmetry with
    | 0 => rules.positionOf player pattern id
    | number + 1 => symmetries[number]?.map fun symmetry =>
      rules.positionOf player pattern (lookUp symmetry.source)

theorem targetOf_sound {plan there} (found : targetOf symmetries earlier plan = some there) :
    there.contest.Safe ∧ there.IsConsistent := by
  obtain ⟨⟨pattern, safe⟩, -, found⟩ := Option.bind_eq_some_iff.1 found
  split at found
  · cases found; exact ⟨safe, rules.positionOf_consistent _ _ fun _ => id⟩
  · obtain ⟨symmetry, -, rfl⟩ := Option.map_eq_some_iff.1 found
    exact ⟨safe.rename symmetry, rules.positionOf_consistent _ _ symmetry.back.within⟩

/-- Rule 4. -/
def metIn (here : Position) (defence : Defence) : CellSet :=
  let byPlans := defence.plans.filterMap fun plan =>
    (targetOf symmetries earlier plan).map (here.metByPlan · rules.cells plan.answer)
  let byPairs := defence.pairedAnswers.map (·.met here.empty here.opponent)
  (here.metByThreats ++ byPairs ++ byPlans).foldr .union .empty

theorem metIn_sound {here defence move} (met : (metIn symmetries earlier here defence).has move) :
    ∃ answer, (here.contest.after move answer).Safe := by
  have inOne (sets : List CellSet) :
      (sets.foldr .union CellSet.empty).has move → ∃ set ∈ sets, set.has move := by
    induction sets <;> grind
  obtain ⟨set, mem, met⟩ := inOne _ met
  simp only [List.mem_append, List.mem_map, List.mem_filterMap, Option.map_eq_some_iff] at mem
  obtain (threat | ⟨paired, -, rfl⟩) | ⟨plan, -, there, found, rfl⟩ := mem
  · exact Position.metByThreats_sound threat met
  · exact ⟨_, paired.met_sound met _⟩
  · have ⟨safe, consistent⟩ := targetOf_sound symmetries earlier found
    exact ⟨_, Position.metByPlan_sound safe consistent met⟩

/-- Rules 2 to 5, once the pairs are applied. -/
def flawInPosition (here : Position) (defence : Defence) : Option String :=
  if here.opponent.any (·.length < 2) then some "the opponent can make a line at once"
  else if here.opponent.hasSafePotential rules.cells then none
  else
    let met := metIn symmetries earlier here defence
    let needs := here.opponent ++ here.player
    if !rules.cells.any met.has then some "no move of the opponent's is met"
    else (rules.cells.find? fun move => !met.has move && !needs.isDominated met.has move).map
      (s!"the opponent's move {·} is not met")

def flawInPattern (pattern : Pattern rules.game.size) (defence : Defence) : Option String :=
  match (rules.positionOf player pattern id).applyPairs defence.pairs with
  | none => some "a pair is not two empty cells of its own"
  | some here => flawInPosition symmetries earlier here defence

theorem flawInPosition_sound {here : Position} {defence}
    (onBoard : (here.opponent ++ here.player).AreOnBoard rules.game.size)
    (checked : flawInPosition symmetries earlier here defence = none) : here.contest.Safe := by
  obtain ⟨long, checked⟩ := ite_some_eq_none.1 checked
  split at checked
  · exact Needs.safe_of_potential (fun need mem => onBoard need (by simp [mem]))
      (by rwa [← rules.cells_eq]) _
  obtain ⟨anyIsMet, checked⟩ := ite_some_eq_none.1 checked
  have noLine (move) : ¬here.contest.opponent (· = move) := fun ⟨need, mem, _⟩ => by
    have := (onBoard need (by simp [mem])).1.length_le_of_subset (l₂ := [move]) (by grind)
    grind
  have sound (move) (met) : here.contest.Meets move :=
    ⟨noLine move, metIn_sound symmetries earlier (defence := defence) met⟩
  simp at anyIsMet checked
  obtain ⟨any, -, anyIsMet⟩ := anyIsMet
  refine Contest.safe_of_meets fun move => ?_
  by_cases met : (metIn symmetries earlier here defence).has move
  · exact sound move met
  by_cases within : move < rules.game.size
  · exact Needs.meets_of_isDominated anyIsMet sound (checked move within (by simpa using met))
  · exact Needs.meets_of_dominated (sound any anyIsMet) fun need mem on =>
      (within ((onBoard need mem).2 move on)).elim

theorem pattern_sound {pattern defence}
    (checked : flawInPattern symmetries earlier pattern defence = none) :
    rules.IsSafe player pattern := by
  unfold flawInPattern at checked
  split at checked
  · contradiction
  rename_i here applied
  have ⟨onBoard, safe⟩ := Position.applyPairs_sound (size := rules.game.size) applied <| by
    intro need mem
    simp only [positionOf, List.mem_append, List.mem_ite_nil_right] at mem
    rcases mem with mem | ⟨-, mem⟩ <;> exact needsOf_onBoard _ _ need mem
  exact safe (flawInPosition_sound symmetries earlier onBoard checked)

end Rules
end Inarow
