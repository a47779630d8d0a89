import Inarow.Pattern.Board
import Inarow.Pattern.Domination
import Inarow.Pattern.PairedAnswer
import Inarow.Pattern.Potential
import Inarow.Symmetry

/-! docs/proofs.md, "Patterns": the rules in their order, and plans. -/
namespace Inarow

/-- `.` is a cell that can be used. `-` is one that nobody can use. -/
@[inline] def Grid.isFree {size} (grid : Grid size) (cell : Nat) : Bool := grid.letter cell == 46

theorem Grid.empty_of_isFree {size} {grid : Grid size} {cell} (free : grid.isFree cell) : grid.board cell = none := by
  unfold isFree at free
  unfold board isOf
  grind [Side.letter]

structure Pattern (size : Nat) where
  grid : Grid size
  /-- `defends`. Under `blocks` the player has no needs. -/
  usesOwnLines : Bool

/-- `ANSWER:PATTERN:SYMMETRY`. Patterns count from 0, and symmetries from 1. -/
structure Plan where
  (answer pattern symmetry : Nat)

structure Defence where
  pairs : List (Nat × Nat) := []
  plans : List Plan := []
  pairedAnswers : List PairedAnswer := []

/-- All that matters of a pattern. -/
structure Position where
  empty : CellSet
  (opponent player : Needs)

namespace Position

def contest (position : Position) : Contest := Needs.contest position.opponent position.player

/-- Rules 1 and 2. -/
def applyPairs (position : Position) : List (Nat × Nat) → Option Position
  | [] => some { position with opponent := position.opponent.withoutRedundant, player := position.player.withoutRedundant }
  | (one, other) :: rest =>
    if one != other && position.empty.has one && position.empty.has other then
      applyPairs ⟨(position.empty.erase one).erase other, position.opponent.takePair one other, position.player.losePair one other⟩ rest
    else none

theorem applyPairs_sound {position here : Position} {pairs size} (applied : position.applyPairs pairs = some here)
    (onBoard : (position.opponent ++ position.player).AreOnBoard size) :
    (here.opponent ++ here.player).AreOnBoard size ∧ (here.contest.Safe → position.contest.Safe) := by
  fun_induction applyPairs position pairs with
  | case1 =>
    cases applied
    exact ⟨fun need mem => onBoard need (by grind [Needs.withoutRedundant_subset]), Needs.safe_of_withoutRedundant⟩
  | case2 _ one other _ _ ih =>
    have ⟨onBoard, safe⟩ := ih applied (onBoard.pair one other)
    exact ⟨onBoard, fun hereIsSafe => Needs.safe_of_pair (by grind) (safe hereIsSafe)⟩
  | case3 => contradiction

/--
The moves that a plan meets. `there` has its cells renamed to those here. A move on a cell that
is not empty there is in no need there, so the needs are compared once for all such moves.
-/
def metByPlan (here there : Position) (cells : List Nat) (answer : Nat) : CellSet :=
  if here.empty.has answer && !there.empty.has answer && cells.all (fun cell => !there.empty.has cell || here.empty.has cell) &&
      here.opponent.all (fun need => has answer need || there.opponent.anyWithin need) &&
      there.player.all fun need => here.player.anyWithin (answer :: need)
  then .ofList (cells.filter fun cell => here.empty.has cell && !there.empty.has cell && cell != answer)
  else .empty

/-- Each need is of empty cells. -/
def IsConsistent (position : Position) : Prop :=
  ∀ need ∈ position.opponent ++ position.player, ∀ cell ∈ need, position.empty.has cell

theorem metByPlan_sound {here there : Position} {cells answer move} (safe : there.contest.Safe)
    (consistent : there.IsConsistent) (met : (here.metByPlan there cells answer).has move) :
    (here.contest.after move answer).Safe := by
  unfold metByPlan at met
  split at met <;> simp at met
  rename_i checked
  simp at checked
  obtain ⟨⟨-, opponent⟩, player⟩ := checked
  refine safe.mono ⟨fun _ ⟨need, mem, _⟩ => ?_, fun _ ⟨need, mem, _⟩ => ?_⟩
  · rcases opponent need mem with _ | within
    · grind
    · obtain ⟨smaller, mem, _⟩ := Needs.anyWithin_sound within
      exact ⟨smaller, mem, by clear opponent player; grind [consistent smaller (by simp [mem])]⟩
  · obtain ⟨smaller, smallerMem, _⟩ := Needs.anyWithin_sound (player need mem)
    exact ⟨smaller, smallerMem, by clear opponent player; grind [consistent need (by simp [mem])]⟩

/-- The moves that leave the player a line at once. -/
def metByThreats (here : Position) : List CellSet :=
  here.player.filterMap fun | [cell] => some (here.empty.erase cell) | _ => none

theorem metByThreats_sound {here : Position} {set move} (mem : set ∈ here.metByThreats) (met : CellSet.has set move) :
    ∃ answer, (here.contest.after move answer).Safe := by
  obtain ⟨need, isNeed, is⟩ := List.mem_filterMap.1 mem
  split at is <;> cases is
  rename_i cell
  exact ⟨cell, Contest.safe_of_line ⟨_, isNeed, by grind⟩⟩

end Position

namespace Rules
variable (rules : Rules) (player : Side)

@[specialize] def freeCells (grid : rules.Grid) (rename : Nat → Nat) : List Nat → List Nat
  | [] => []
  | cell :: rest => if grid.isFree cell then rename cell :: freeCells grid rename rest else freeCells grid rename rest

@[simp] theorem freeCells_eq (grid rename cells) : rules.freeCells grid rename cells = (cells.filter grid.isFree).map rename := by
  induction cells <;> grind [freeCells]

@[specialize] def needsOf (grid : rules.Grid) (side : Side) (rename : Nat → Nat) : Needs :=
  rules.lines.filterMap fun line =>
    if line.cells.all fun cell => grid.isFree cell || grid.isOf cell side
    then some (rules.freeCells grid rename line.cells) else none

@[specialize] def positionOf (pattern : Pattern rules.game.size) (rename : Nat → Nat) : Position where
  empty := .ofList (rules.freeCells pattern.grid rename rules.cells)
  opponent := rules.needsOf pattern.grid player.other rename
  player := if pattern.usesOwnLines then rules.needsOf pattern.grid player rename else []

theorem mem_needsOf {grid side rename need} : need ∈ rules.needsOf grid side rename ↔ ∃ line ∈ rules.game.lines,
    (∀ cell ∈ line.cells, grid.isFree cell ∨ grid.board cell = some side) ∧ (line.cells.filter grid.isFree).map rename = need := by
  simp [needsOf]

theorem metBy_needsOf {grid side rename cells} :
    (rules.needsOf grid side rename).MetBy cells ↔ (rules.needsOf grid side id).MetBy fun cell => cells (rename cell) := by
  simp only [Needs.MetBy, mem_needsOf]
  constructor <;> rintro ⟨_, ⟨line, mem, isOpen, rfl⟩, met⟩ <;>
    exact ⟨_, ⟨line, mem, isOpen, rfl⟩, by simpa only [List.forall_mem_map, id] using met⟩

theorem positionOf_consistent (pattern) {rename} (within : ∀ cell < rules.game.size, rename cell < rules.game.size) :
    (rules.positionOf player pattern rename).IsConsistent := by
  intro need mem cell on
  obtain ⟨side, mem⟩ : ∃ side, need ∈ rules.needsOf pattern.grid side rename := by
    simp only [positionOf, List.mem_append] at mem; grind
  obtain ⟨line, isLine, -, rfl⟩ := rules.mem_needsOf.1 mem
  obtain ⟨cell, isGap, rfl⟩ := List.mem_map.1 on
  have ⟨on, free⟩ := List.mem_filter.1 isGap
  have onBoard := rules.line_within isLine on
  simpa [positionOf] using ⟨⟨cell, ⟨onBoard, free⟩, rfl⟩, rules.small (within cell onBoard)⟩

/-- What a lemma of `blocks` or `defends` says. -/
def IsSafe (pattern : Pattern rules.game.size) : Prop := (rules.positionOf player pattern id).contest.Safe

abbrev Patterns := Array { pattern // rules.IsSafe player pattern }

variable {rules player}

theorem IsSafe.rename {pattern} (safe : rules.IsSafe player pattern) (symmetry : Symmetry rules.game) :
    (rules.positionOf player pattern (lookUp symmetry.source)).contest.Safe := by
  refine fun rounds => (safe rounds).rename (source := lookUp symmetry.source) (image := lookUp symmetry.image)
    ⟨fun _ => rules.metBy_needsOf.1, fun cells met => ?_⟩ (by grind [symmetry.forth.inverse_map, symmetry.back.inverse_map])
  simp only [Position.contest, Needs.contest, positionOf] at met ⊢
  split at met
  · simpa [*] using rules.metBy_needsOf.2 met
  · exact nomatch met

/-- A pattern with no `-` is also a lemma about its board. -/
theorem IsSafe.holds {goal : Goal} {pattern} (safe : rules.IsSafe goal.player pattern) (free : rules.game.IsFreePlacement)
    (draws : goal.mustWin = false) (normal : pattern.usesOwnLines → rules.game.exact = false)
    (whole : rules.cells.all fun cell => pattern.grid.isFree cell || !pattern.grid.isEmpty cell) :
    rules.game.Holds goal pattern.grid.board := by
  simp at whole
  have := @Grid.empty_of_isFree _ pattern.grid
  refine rules.holds_of_safe free draws (Contest.Safe.mono safe ⟨fun _ ⟨line, mem, _⟩ => ?_, fun _ ⟨need, mem, met⟩ => ?_⟩)
  · have := @rules.line_within _ (mem := mem)
    exact ⟨_, rules.mem_needsOf.2 ⟨line, mem, by grind, rfl⟩, by grind⟩
  · obtain ⟨uses, mem⟩ := List.mem_ite_nil_right.1 mem
    obtain ⟨line, isLine, _, rfl⟩ := rules.mem_needsOf.1 mem
    exact ⟨normal uses, line, isLine, by simp at met; grind⟩

variable (symmetries : Array (Symmetry rules.game)) (earlier : rules.Patterns player)

def targetOf (plan : Plan) : Option Position :=
  earlier[plan.pattern]?.bind fun pattern =>
    match plan.symmetry with
    | 0 => rules.positionOf player pattern id
    | number + 1 => symmetries[number]?.map fun symmetry => rules.positionOf player pattern (lookUp symmetry.source)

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
  (here.metByThreats ++ defence.pairedAnswers.map (·.met here.empty here.opponent) ++ byPlans).foldr .union .empty

theorem metIn_sound {here defence move} (met : (metIn symmetries earlier here defence).has move) :
    ∃ answer, (here.contest.after move answer).Safe := by
  have inOne (sets : List CellSet) : (sets.foldr .union CellSet.empty).has move → ∃ set ∈ sets, set.has move := by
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

theorem flawInPosition_sound {here : Position} {defence} (onBoard : (here.opponent ++ here.player).AreOnBoard rules.game.size)
    (checked : flawInPosition symmetries earlier here defence = none) : here.contest.Safe := by
  obtain ⟨long, checked⟩ := ite_some_eq_none.1 checked
  split at checked
  · exact Needs.safe_of_potential (fun need mem => onBoard need (by simp [mem])) (by rwa [← rules.cells_eq]) _
  obtain ⟨anyIsMet, checked⟩ := ite_some_eq_none.1 checked
  have noLine (move) : ¬here.contest.opponent (· = move) := fun ⟨need, mem, _⟩ => by
    have := (onBoard need (by simp [mem])).1.length_le_of_subset (l₂ := [move]) (by grind)
    grind
  have sound (move) (met) : here.contest.Meets move := ⟨noLine move, metIn_sound symmetries earlier (defence := defence) met⟩
  simp at anyIsMet checked
  obtain ⟨any, -, anyIsMet⟩ := anyIsMet
  refine Contest.safe_of_meets fun move => ?_
  by_cases met : (metIn symmetries earlier here defence).has move
  · exact sound move met
  by_cases within : move < rules.game.size
  · exact Needs.meets_of_isDominated anyIsMet sound (checked move within (by simpa using met))
  · exact Needs.meets_of_dominated (sound any anyIsMet) fun need mem on => (within ((onBoard need mem).2 move on)).elim

theorem needsOf_onBoard (grid side) : (rules.needsOf grid side id).AreOnBoard rules.game.size := fun need mem => by
  obtain ⟨line, isLine, -, rfl⟩ := rules.mem_needsOf.1 mem
  rw [List.map_id]
  exact ⟨(rules.line_nodup isLine).filter _, fun cell on => rules.line_within isLine (List.mem_filter.1 on).1⟩

theorem pattern_sound {pattern defence} (checked : flawInPattern symmetries earlier pattern defence = none) :
    rules.IsSafe player pattern := by
  unfold flawInPattern at checked
  split at checked
  · contradiction
  rename_i here applied
  have ⟨onBoard, safe⟩ := Position.applyPairs_sound (size := rules.game.size) applied fun need mem => by
    simp only [positionOf, List.mem_append, List.mem_ite_nil_right] at mem
    rcases mem with mem | ⟨-, mem⟩ <;> exact needsOf_onBoard _ _ need mem
  exact safe (flawInPosition_sound symmetries earlier onBoard checked)

end Rules
end Inarow
