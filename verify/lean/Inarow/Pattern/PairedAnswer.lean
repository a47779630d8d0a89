import Inarow.Pattern.Needs

/-! The paired answers of "Patterns" in docs/proofs.md. -/
namespace Inarow

/-- A pair, and maybe a third cell that can stand in for either. -/
structure Group where
  (one other : Nat)
  third : Option Nat

def Group.IsWithin (group : Group) (cells : Nat → Prop) : Prop :=
  cells group.one ∧ cells group.other ∧ ∀ cell, group.third = some cell → cells cell

structure PairedAnswer where
  answer : Nat
  lastGroupFirst : List Group

/-- Rules 1 and 3: those of the `free` cells that are avoided. -/
def avoidedBy (free : CellSet) : (lastGroupFirst : List Group) → Option CellSet
  | [] => free
  | ⟨one, other, third⟩ :: earlier =>
    if one != other && free.has one && free.has other then
      (avoidedBy ((free.erase one).erase other) earlier).bind fun avoided =>
        match third with
        | none => avoided
        | some third => if avoided.has third then some ((avoided.insert one).insert other) else none
    else none

/-- The opponent has the `given` cells, and wins by getting all of a group. -/
def groupContest (groups : List Group) (given : Nat → Prop) : Contest where
  opponent cells := ∃ group ∈ groups, group.IsWithin fun cell => cells cell ∨ given cell
  player _ := False
  opponent_mono := fun ⟨group, mem, _⟩ _ => ⟨group, mem, by grind [Group.IsWithin]⟩
  player_mono := nofun

theorem safe_without_groups (given) : (groupContest [] given).Safe := by
  suffices ∀ rounds (contest : Contest), (∀ cells, ¬contest.opponent cells) →
    contest.SafeFor rounds from
    fun rounds => this rounds _ nofun
  intro rounds
  induction rounds with
  | zero => exact fun _ _ => trivial
  | succ rounds ih => exact fun _ never => .inr fun _ => ⟨never _, 0, ih _ fun _ => never _⟩

/-- One more group is stopped by pairing two of its cells that the earlier groups do without. -/
theorem safe_with_group {group : Group} {groups given more} (safe : (groupContest groups more).Safe)
    (one other : Nat) (differ : one ≠ other)
    (holds : ∀ cells, group.IsWithin cells → cells one ∧ cells other)
    (kept : ¬given one ∧ ¬given other)
    (spared : ∀ cell, given cell ∨ cell = one ∨ cell = other → more cell) :
    (groupContest (group :: groups) given).Safe := by
  refine (safe.mono ⟨?_, nofun⟩).of_paired differ
  rintro cells (⟨each, mem, within⟩ | ⟨each, mem, within⟩) <;>
    rcases List.mem_cons.1 mem with rfl | earlier
  all_goals first
    | exact ⟨each, earlier, by clear holds; grind [Group.IsWithin]⟩
    | have := holds _ within; grind

theorem avoidedBy_sound {free groups avoided} (checked : avoidedBy free groups = some avoided) :
    (groupContest groups (¬free.has ·)).Safe ∧ ∀ move, avoided.has move →
      free.has move ∧ (groupContest groups fun cell => ¬free.has cell ∨ cell = move).Safe := by
  induction groups generalizing free avoided with
  | nil => cases checked; exact ⟨safe_without_groups _, fun _ has => ⟨has, safe_without_groups _⟩⟩
  | cons group earlier ih =>
    obtain ⟨one, other, third⟩ := group
    obtain ⟨isPair, checked⟩ := Option.ite_none_right_eq_some.1 checked
    obtain ⟨before, found, checked⟩ := Option.bind_eq_some_iff.1 checked
    obtain ⟨safe, safeWithout⟩ := ih found
    clear ih
    have holds (cells) (within : Group.IsWithin ⟨one, other, third⟩ cells) :=
      And.intro within.1 within.2.1
    refine ⟨safe_with_group safe one other (by grind) holds (by grind) (by grind),
      fun move has => ?_⟩
    by_cases already : before.has move
    · have ⟨_, safe⟩ := safeWithout move already
      exact ⟨by grind, safe_with_group safe one other (by grind) holds (by grind) (by grind)⟩
    cases third with
    | none => cases checked; contradiction
    | some third =>
      obtain ⟨isAvoided, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 checked
      have ⟨_, safe⟩ := safeWithout third isAvoided
      clear safeWithout holds
      obtain rfl | rfl : move = one ∨ move = other := by grind
      · exact ⟨by grind, safe_with_group safe third other (by grind)
          (fun _ is => ⟨is.2.2 _ rfl, is.2.1⟩) (by grind) (by grind)⟩
      · exact ⟨by grind, safe_with_group safe third one (by grind)
          (fun _ is => ⟨is.2.2 _ rfl, is.1⟩) (by grind) (by grind)⟩

/-- The moves that it meets, which are none if it breaks a rule. -/
def PairedAnswer.met (paired : PairedAnswer) (empty : CellSet) (opponent : Needs) : CellSet :=
  if opponent.all fun need =>
    let has := (CellSet.ofList need).has
    has paired.answer || paired.lastGroupFirst.any fun group =>
      has group.one && has group.other && group.third.all has
  then (avoidedBy (empty.erase paired.answer) paired.lastGroupFirst).getD .empty
  else .empty

theorem PairedAnswer.met_sound {paired : PairedAnswer} {empty opponent move}
    (met : (paired.met empty opponent).has move) (player) :
    ((Needs.contest opponent player).after move paired.answer).Safe := by
  unfold PairedAnswer.met at met
  split at met
  case isFalse => simp at met
  rename_i stopped
  cases found : avoidedBy (empty.erase paired.answer) paired.lastGroupFirst <;> simp [found] at met
  have ⟨_, safe⟩ := (avoidedBy_sound found).2 move met
  refine safe.mono ⟨fun cells ⟨need, mem, _⟩ => ?_, nofun⟩
  simp [Option.all_eq_true] at stopped
  rcases stopped need mem with _ | ⟨group, mem, _⟩
  · grind
  · exact ⟨group, mem, by clear stopped; grind [Group.IsWithin]⟩

end Inarow
