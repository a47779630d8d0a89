import Inarow.Pattern.Needs

/-! What docs/proofs.md calls *here* and *there*, and the plans and threats that meet a move. -/
namespace Inarow

/-- All that matters of a pattern. -/
structure Position where
  empty : CellSet
  (opponent player : Needs)

namespace Position

def contest (position : Position) : Contest := Needs.contest position.opponent position.player

/-- Rules 1 and 2. -/
def applyPairs (position : Position) : List (Nat × Nat) → Option Position
  | [] =>
    some ⟨position.empty, position.opponent.withoutRedundant, position.player.withoutRedundant⟩
  | (one, other) :: rest =>
    if one != other && position.empty.has one && position.empty.has other then
      applyPairs ⟨(position.empty.erase one).erase other, position.opponent.takePair one other,
        position.player.losePair one other⟩ rest
    else none

theorem applyPairs_sound {position here : Position} {pairs size}
    (applied : position.applyPairs pairs = some here)
    (onBoard : (position.opponent ++ position.player).AreOnBoard size) :
    (here.opponent ++ here.player).AreOnBoard size ∧
      (here.contest.Safe → position.contest.Safe) := by
  fun_induction applyPairs position pairs with
  | case1 =>
    cases applied
    exact ⟨fun need mem => onBoard need (by grind [Needs.withoutRedundant_subset]),
      Needs.safe_of_withoutRedundant⟩
  | case2 _ one other _ _ ih =>
    have ⟨onBoard, safe⟩ := ih applied (onBoard.pair one other)
    exact ⟨onBoard, fun hereIsSafe => Needs.safe_of_pair (by grind) (safe hereIsSafe)⟩
  | case3 => contradiction

/--
The moves that a plan meets. `there` has its cells renamed to those here. A move on a cell that
is not empty there is in no need there, so the needs are compared once for all such moves.
-/
def metByPlan (here there : Position) (cells : List Nat) (answer : Nat) : CellSet :=
  if here.empty.has answer && !there.empty.has answer &&
      cells.all (fun cell => !there.empty.has cell || here.empty.has cell) &&
      here.opponent.all (fun need => has answer need || there.opponent.anyWithin need) &&
      there.player.all fun need => here.player.anyWithin (answer :: need)
  then
    .ofList (cells.filter fun cell =>
      here.empty.has cell && !there.empty.has cell && cell != answer)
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

theorem metByThreats_sound {here : Position} {set move} (mem : set ∈ here.metByThreats)
    (met : CellSet.has set move) : ∃ answer, (here.contest.after move answer).Safe := by
  obtain ⟨need, isNeed, is⟩ := List.mem_filterMap.1 mem
  split at is <;> cases is
  rename_i cell
  exact ⟨cell, Contest.safe_of_line ⟨_, isNeed, by grind⟩⟩

end Position
end Inarow
