import Inarow.Rules

/-! docs/proofs.md, "Follow-ups". -/
namespace Inarow
namespace Game
variable (game : Game)

/-- The first cell is somewhere above the second, in its column. -/
inductive IsAbove : Nat → Nat → Prop
  | directly {upper lower} : game.under upper = some lower → IsAbove upper lower
  | further {upper middle lower} :
      game.under upper = some middle → IsAbove middle lower → IsAbove upper lower

/-- No stone floats. -/
def IsGrounded (board : Board) : Prop :=
  ∀ cell < game.size, board cell ≠ none → ∀ lower, game.under cell = some lower → board lower ≠ none

/-- Rules 2 and 3. -/
def IsOwnLine (player : Side) (start : Board) (claimed : List Nat) (line : Line) : Prop :=
  line ∈ game.lines ∧ ∀ cell ∈ line.cells, cell ∈ claimed ∨ start cell = some player

def IsTooLate (player : Side) (start : Board) (claimed cells : List Nat) : Prop :=
  ∃ line, game.IsOwnLine player start claimed line ∧
    ∀ needed ∈ line.cells, start needed = none → ∃ cell ∈ cells, game.IsAbove cell needed

/-- The rules of a follow-up, with the cells that rule 5 calls spare. -/
structure FollowUp (goal : Goal) (start : Board) (claimed spare : List Nat) : Prop where
  normal : game.misere = false ∧ game.exact = false
  claims : ∀ cell ∈ claimed, cell < game.size ∧ start cell = none ∧
    ∃ lower, game.under cell = some lower ∧ start lower = none ∧ lower ∉ claimed
  own : goal.mustWin → ∃ line, game.IsOwnLine goal.player start claimed line
  stopped : ∀ line ∈ game.lines,
    (∃ cell ∈ line.cells, cell ∈ claimed ∨ start cell = some goal.player) ∨
    game.IsTooLate goal.player start claimed line.cells
  distinct : spare.Nodup
  spares : ∀ cell ∈ spare,
    game.Playable start cell ∧ cell ∉ claimed ∧ ∀ upper ∈ claimed, game.under upper ≠ some cell
  others : ∀ cell < game.size, start cell = none → cell ∈ spare ∨ cell ∈ claimed ∨
    (∃ upper ∈ claimed, game.under upper = some cell) ∨
    game.IsTooLate goal.player start claimed [cell]

/-- The invariant, with the opponent to move. -/
structure Follows (player : Side) (start : Board) (claimed spare : List Nat) (board : Board) :
    Prop where
  keeps : ∀ cell, start cell ≠ none → board cell = start cell
  grounded : game.IsGrounded board
  claims : ∀ cell ∈ claimed, ∀ lower, game.under cell = some lower →
    board cell = some player ∨ board cell = none ∧ board lower = none
  even : spare.countP (board · = none) % 2 = 0

variable {game}

theorem under_injective {one other lower} :
    game.under one = some lower → game.under other = some lower → one = other := by
  simp only [under, Option.ite_none_right_eq_some, Option.some.injEq]
  omega

theorem IsGrounded.put {board move} (grounded : game.IsGrounded board)
    (legal : game.Playable board move) (side) : game.IsGrounded (board.put move side) := by
  grind [IsGrounded, Playable]

end Game

namespace Rules
variable (rules : Rules) {goal : Goal} {start board : Board} {claimed spare : List Nat} {move : Nat}

theorem filled_below {upper lower} (grounded : rules.game.IsGrounded board)
    (above : rules.game.IsAbove upper lower) (within : upper < rules.game.size)
    (filled : board upper ≠ none) : board lower ≠ none := by
  induction above with
  | directly is => exact grounded _ within filled _ is
  | further is _ ih => exact ih (rules.under_within within is).2 (grounded _ within filled _ is)

section
variable (plan : rules.game.FollowUp goal start claimed spare)
  (follows : rules.game.Follows goal.player start claimed spare board)
include plan follows

theorem move_not_claimed (legal : rules.game.Playable board move) : move ∉ claimed := fun mem => by
  obtain ⟨_, _, lower, is, _⟩ := plan.claims move mem
  grind [follows.claims move mem lower is, Game.Playable]

theorem own_line_made {line} (own : rules.game.IsOwnLine goal.player start claimed line)
    (filled : ∀ cell ∈ line.cells, cell ∈ claimed → board cell ≠ none) :
    rules.game.HasLine board goal.player := by
  refine ⟨line, own.1, fun cell on => ?_,
    fun cell on => by grind [rules.flank own.1 on, plan.normal]⟩
  rcases own.2 cell on with mem | stone
  · obtain ⟨_, _, lower, is, _⟩ := plan.claims cell mem
    grind [follows.claims cell mem lower is]
  · grind [follows.keeps cell]

/-- Cells that are too late cannot be filled while the game is open. -/
theorem not_too_late {cells} (isOpen : ¬rules.game.IsOver board)
    (legal : rules.game.Playable board move)
    (filled : ∀ cell ∈ cells,
      cell < rules.game.size ∧ board.put move goal.player.other cell ≠ none) :
    ¬rules.game.IsTooLate goal.player start claimed cells := by
  rintro ⟨line, own, late⟩
  refine isOpen (.inl ⟨_, rules.own_line_made plan follows own fun needed on mem => ?_⟩)
  obtain ⟨cell, among, above⟩ := late needed on (plan.claims needed mem).2.1
  have := rules.filled_below (follows.grounded.put legal goal.player.other) above
    (filled cell among).1 (filled cell among).2
  grind [rules.move_not_claimed plan follows legal]

theorem opponent_makes_no_line (isOpen : ¬rules.game.IsOver board)
    (legal : rules.game.Playable board move) :
    ¬rules.game.HasLine (board.put move goal.player.other) goal.player.other := by
  rintro ⟨line, mem, cells, -⟩
  rcases plan.stopped line mem with ⟨cell, on, isClaimed | stone⟩ | late
  · obtain ⟨_, _, lower, is, _⟩ := plan.claims cell isClaimed
    grind [follows.claims cell isClaimed lower is, rules.move_not_claimed plan follows legal]
  · grind [follows.keeps cell, legal.2.1]
  · exact rules.not_too_late plan follows isOpen legal
      (fun cell on => ⟨rules.line_within mem on, by grind⟩) late

/-- The answer is the claimed cell on top of the move, or another spare cell. -/
theorem exists_answer (isOpen : ¬rules.game.IsOver board) (legal : rules.game.Playable board move) :
    ∃ answer, rules.game.Playable (board.put move goal.player.other) answer ∧
      rules.game.Follows goal.player start claimed spare
      ((board.put move goal.player.other).put answer goal.player) := by
  have empty := legal.2.1
  have unclaimed := rules.move_not_claimed plan follows legal
  have ⟨keeps, grounded, claims, even⟩ := follows
  rcases plan.others move legal.1 (by grind) with isSpare | _ | ⟨upper, mem, is⟩ | late
  · have fewer := countP_empty_put (side := goal.player.other) plan.distinct isSpare empty
    obtain ⟨answer, alsoSpare, alsoEmpty⟩ :=
      (List.countP_pos_iff (l := spare) (p := (board.put move goal.player.other · = none))).1
        (by omega)
    replace alsoEmpty := of_decide_eq_true alsoEmpty
    have stillEven := countP_empty_put (side := goal.player) plan.distinct alsoSpare alsoEmpty
    replace stillEven : spare.countP
        ((board.put move goal.player.other).put answer goal.player · = none) % 2 = 0 := by omega
    clear even fewer
    have ⟨⟨within, _, supported⟩, _, _⟩ := plan.spares answer alsoSpare
    have := (plan.spares move isSpare).2.2
    have playable : rules.game.Playable (board.put move goal.player.other) answer :=
      ⟨within, alsoEmpty, by grind⟩
    exact ⟨answer, playable, by grind, (grounded.put legal _).put playable _,
      fun cell mem lower is => by grind [claims cell mem lower is], stillEven⟩
  · contradiction
  · obtain ⟨within, _, lower, _⟩ := plan.claims upper mem
    have playable : rules.game.Playable (board.put move goal.player.other) upper :=
      ⟨within, by grind [grounded upper within], by grind⟩
    refine ⟨upper, playable, by grind, (grounded.put legal _).put playable _,
      fun cell mem lower alsoIs => ?_, ?_⟩
    · have := @Game.under_injective rules.game cell upper move
      grind [claims cell mem lower alsoIs, plan.claims cell mem]
    · rwa [countP_empty_put_other fun isSpare => (plan.spares _ isSpare).2.1 mem,
        countP_empty_put_other fun isSpare => (plan.spares _ isSpare).2.2 _ mem is]
  · exact (rules.not_too_late plan follows isOpen legal (by grind [legal.1]) late).elim

theorem follows_holds : rules.game.Holds goal board := by
  refine Game.holds_of_invariant (rules.game.Follows goal.player start claimed spare) ?_ _ follows
  intro board move follows isOpen legal
  obtain ⟨answer, playable, again⟩ := rules.exists_answer plan follows isOpen legal
  have noLine := (Game.not_isOver.1 isOpen).1.put legal.2.1
    (rules.opponent_makes_no_line plan follows isOpen legal)
  refine ⟨fun over => absurd over (Game.not_isOver.2 ⟨noLine, answer, playable.1, playable.2.1⟩),
    fun _ => ?_⟩
  have notLost := noLine.other (side := goal.player) playable.2.1
  refine ⟨answer, playable, fun over =>
    Game.meets_of_lines plan.normal.1 (fun mustWin => ?_) notLost, again⟩
  rcases over with ⟨side, line⟩ | full
  · grind [side.eq_or_other goal.player]
  · obtain ⟨line, own⟩ := plan.own mustWin
    exact rules.own_line_made plan again own fun cell on _ => full cell (rules.line_within own.1 on)

end

def isAbove (lower : Nat) : (steps upper : Nat) → Bool
  | 0, _ => false
  | steps + 1, upper =>
    (rules.under.get upper).any fun next => next = lower || isAbove lower steps next

theorem isAbove_sound {lower steps upper} :
    rules.isAbove lower steps upper → rules.game.IsAbove upper lower := by
  induction steps generalizing upper with
  | zero => simp [isAbove]
  | succ steps ih =>
    simp only [isAbove, Table.get_eq, Option.any_eq_true, Bool.or_eq_true, decide_eq_true_eq]
    rintro ⟨next, is, rfl | further⟩
    · exact .directly is
    · exact .further is (ih further)

variable (goal) (grid : rules.Grid) (claimed)

def isTooLate (ownLines : List Line) (cells : List Nat) : Bool :=
  ownLines.any fun line => line.cells.all fun needed =>
    !grid.isEmpty needed || cells.any (rules.isAbove needed rules.size)

def areDistinct : List Nat → Bool
  | [] => true
  | cell :: rest => !has cell rest && areDistinct rest

def flawInFollowUp : Option String :=
  let isClaimed := (CellSet.ofList claimed).has
  let isUnderClaimed := (CellSet.ofList (claimed.filterMap rules.under.get)).has
  let isOwn (cell : Nat) := grid.isOf cell goal.player || isClaimed cell
  let ownLines := rules.lines.filter (·.cells.all isOwn)
  let spare := rules.cells.filter fun cell =>
    grid.isEmpty cell && !isClaimed cell && !isUnderClaimed cell &&
      !rules.isTooLate grid ownLines [cell]
  let canBeClaimed (cell : Nat) :=
    cell < rules.size && grid.isEmpty cell &&
      (rules.under.get cell).any fun lower => grid.isEmpty lower && !isClaimed lower
  let isStopped (line : Line) := line.cells.any isOwn || rules.isTooLate grid ownLines line.cells
  if rules.game.misere || rules.game.exact then
    some "a follow-up does not hold in misere, or under exact"
  else if !rules.isGrounded grid then some "a stone floats"
  else if !(areDistinct claimed && claimed.all canBeClaimed) then
    some "a claimed cell is not empty, or has no empty cell of its own under it"
  else if goal.mustWin && ownLines.isEmpty then some "the player gets no line"
  else if !rules.lines.all isStopped then some "the opponent can make a line"
  else if !spare.all (rules.isPlayable grid) then some "a spare cell is not playable"
  else if spare.length % 2 ≠ 0 then some "the number of spare cells is odd"
  else none

theorem followUp_sound (checked : rules.flawInFollowUp goal claimed grid = none) :
    rules.game.Holds goal grid.board := by
  unfold flawInFollowUp at checked
  extract_lets isClaimed isUnderClaimed isOwn ownLines spare canBeClaimed isStopped at checked
  simp only [ite_some_eq_none, Bool.not_eq_true', Bool.not_eq_false, Bool.and_eq_true,
    List.all_eq_true] at checked
  obtain ⟨normal, grounded, ⟨-, claims⟩, own, stopped, playable, even, -⟩ := checked
  have isOwn_sound {cell} : isOwn cell → cell ∈ claimed ∨ grid.board cell = some goal.player := by
    simp [isOwn, isClaimed]; grind
  have ownLines_sound {line} (mem : line ∈ ownLines) :
    rules.game.IsOwnLine goal.player grid.board claimed line :=
    have ⟨mem, cells⟩ := List.mem_filter.1 mem
    ⟨by simpa using mem, fun cell on => isOwn_sound (List.all_eq_true.1 cells cell on)⟩
  have isTooLate_sound {cells} (late : rules.isTooLate grid ownLines cells) :
      rules.game.IsTooLate goal.player grid.board claimed cells := by
    obtain ⟨line, mem, late⟩ := List.any_eq_true.1 late
    refine ⟨line, ownLines_sound mem, fun needed on empty => ?_⟩
    obtain ⟨cell, among, above⟩ : ∃ cell ∈ cells, rules.isAbove needed rules.size cell := by
      simpa [empty] using List.all_eq_true.1 late needed on
    exact ⟨cell, among, rules.isAbove_sound above⟩
  have mem_spare {cell} :
    cell ∈ spare ↔ cell < rules.game.size ∧ grid.board cell = none ∧ cell ∉ claimed ∧
      (∀ upper ∈ claimed, rules.game.under upper ≠ some cell) ∧
        ¬rules.isTooLate grid ownLines [cell] := by
    simp [spare, isClaimed, isUnderClaimed]
    grind [@rules.small cell]
  have plan : rules.game.FollowUp goal grid.board claimed spare := {
    normal := by simpa using normal
    claims := fun cell mem => by
      have := claims cell mem
      simp [canBeClaimed, Option.any_eq_true, isClaimed] at this
      obtain ⟨⟨within, empty⟩, lower, is, _⟩ := this
      exact ⟨within, empty, lower, is, by grind [rules.small (rules.under_within within is).2]⟩
    own := fun mustWin =>
      (List.exists_mem_of_ne_nil ownLines (by grind)).imp fun _ => ownLines_sound
    stopped := fun line mem => (Bool.or_eq_true .. ▸ stopped line (by simpa)).imp
      (fun any => (List.any_eq_true.1 any).imp fun _ => And.imp_right isOwn_sound) isTooLate_sound
    distinct := (rules.cells_eq ▸ List.nodup_range).filter _
    spares := fun cell mem => ⟨by simpa using playable cell mem, by grind⟩
    others := fun cell within empty => by grind }
  refine rules.follows_holds plan
    ⟨fun _ _ => rfl, ?_, fun cell mem lower is => by grind [plan.claims cell mem], ?_⟩
  · simp [isGrounded, isSupported, Option.all_eq_true] at grounded
    grind [Game.IsGrounded]
  · rw [List.countP_eq_length.2 fun cell mem => by simp [(mem_spare.1 mem).2.1]]
    omega

end Rules
end Inarow
