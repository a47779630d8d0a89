import Inarow.Spec

/-! Goals, and the facts about moves that every rule uses. Nothing here is run. -/
namespace Inarow
variable {game : Game} {board : Board} {side : Side} {cell : Nat}

@[simp, grind =] theorem Side.other_other (side : Side) : side.other.other = side := by
  cases side <;> rfl

@[simp, grind .] theorem Side.other_ne (side : Side) : side.other ≠ side := by cases side <;> decide

@[simp] theorem Side.ne_other (side : Side) : side ≠ side.other := side.other_ne.symm

theorem Side.eq_or_other (one side : Side) : one = side ∨ one = side.other := by
  cases one <;> cases side <;> decide

@[grind =] theorem Board.put_apply (board : Board) (cell side each) :
    board.put cell side each = if each = cell then some side else board each := rfl

/-- A rule's check is a chain of such tests, each with the flaw that it finds. -/
theorem ite_some_eq_none {α} {test : Prop} [Decidable test] {flaw : α} {rest : Option α} :
    (if test then some flaw else rest) = none ↔ ¬test ∧ rest = none := by
  grind

/-- What a strategy promises one player: a win, or only not to lose. -/
structure Goal where
  player : Side
  mustWin : Bool

namespace Game

def HasEmpty (game : Game) (board : Board) : Prop := ∃ cell < game.size, board cell = none

def HasNoLine (game : Game) (board : Board) : Prop := ∀ side, ¬game.HasLine board side

def IsFreePlacement (game : Game) : Prop := game.gravity = false ∧ game.misere = false

instance : Decidable game.IsFreePlacement := inferInstanceAs (Decidable (_ ∧ _))

def Meets (game : Game) (goal : Goal) (board : Board) : Prop :=
  if goal.mustWin then game.HasWon board goal.player else ¬game.HasWon board goal.player.other

/-- The player can meet the goal from this board, with a given side to move. -/
abbrev Reaches (game : Game) (goal : Goal) := game.Forces goal.player (game.Meets goal)

/-- What a lemma of a proof says of its board. -/
def Holds (game : Game) (goal : Goal) (board : Board) : Prop :=
  ¬game.IsOver board → game.Reaches goal board goal.player.other

theorem not_isOver : ¬game.IsOver board ↔ game.HasNoLine board ∧ game.HasEmpty board := by
  simp [IsOver, HasNoLine, HasEmpty]

theorem playable_iff_empty (free : game.IsFreePlacement) :
    game.Playable board cell ↔ cell < game.size ∧ board cell = none := by
  simp [Playable, under, free.1]

/-- A new line is the mover's, and has the move in it. -/
theorem line_of_move {maker : Side} (before : game.HasNoLine board) (empty : board cell = none)
    (after : game.HasLine (board.put cell side) maker) :
    maker = side ∧ ∃ line ∈ game.lines, cell ∈ line.cells ∧
      (∀ each ∈ line.cells, board.put cell side each = some side) ∧
      ∀ each ∈ line.flanks, board.put cell side each ≠ some side := by
  obtain ⟨line, mem, cells, flanks⟩ := after
  by_cases through : cell ∈ line.cells
  · obtain rfl : maker = side := by grind
    exact ⟨rfl, line, mem, through, cells, flanks⟩
  · exact (before maker ⟨line, mem, by grind, by grind⟩).elim

theorem HasNoLine.other (before : game.HasNoLine board) (empty : board cell = none) :
    ¬game.HasLine (board.put cell side) side.other :=
  fun after => side.other_ne (line_of_move before empty after).1

theorem HasNoLine.put (before : game.HasNoLine board) (empty : board cell = none)
    (after : ¬game.HasLine (board.put cell side) side) : game.HasNoLine (board.put cell side) := by
  intro maker
  rcases maker.eq_or_other side with rfl | rfl
  · exact after
  · exact before.other empty

theorem meets_of_lines {goal : Goal} (normal : game.misere = false)
    (own : goal.mustWin → game.HasLine board goal.player)
    (other : ¬game.HasLine board goal.player.other) : game.Meets goal board := by
  unfold Meets HasWon
  grind

def empties (game : Game) (board : Board) : Nat := (List.range game.size).countP (board · = none)

end Game

theorem countP_empty_put_other {cells : List Nat} (off : cell ∉ cells) (side) :
    cells.countP (board.put cell side · = none) = cells.countP (board · = none) :=
  List.countP_congr (by grind)

theorem countP_empty_put {cells : List Nat} (distinct : cells.Nodup) (mem : cell ∈ cells)
    (empty : board cell = none) :
    cells.countP (board.put cell side · = none) + 1 = cells.countP (board · = none) := by
  induction cells with
  | nil => contradiction
  | cons first rest ih =>
    by_cases is : first = cell
    · have := countP_empty_put_other (board := board) (is ▸ (List.nodup_cons.1 distinct).1) side
      grind
    · grind

theorem Game.Playable.empties (move : game.Playable board cell) (side : Side) :
    game.empties (board.put cell side) + 1 = game.empties board :=
  countP_empty_put List.nodup_range (List.mem_range.2 move.1) move.2.1

/-- A strategy by invariant: after each move of the opponent's that leaves the game open, the
player has an answer that ends it well or brings the invariant back. -/
theorem Game.holds_of_invariant {goal : Goal} (invariant : Board → Prop)
    (step : ∀ board move, invariant board → ¬game.IsOver board → game.Playable board move →
      let next := board.put move goal.player.other
      (game.IsOver next → game.Meets goal next) ∧
      (¬game.IsOver next → ∃ answer, game.Playable next answer ∧
        let last := next.put answer goal.player
        (game.IsOver last → game.Meets goal last) ∧ invariant last))
    (board : Board) (start : invariant board) : game.Holds goal board := by
  refine fun isOpen => .everyMove isOpen fun move legal => ?_
  have ⟨ended, goesOn⟩ := step board move start isOpen legal
  by_cases over : game.IsOver (board.put move goal.player.other)
  · exact .ended over (ended over)
  obtain ⟨answer, legalAnswer, ended, again⟩ := goesOn over
  refine .someMove answer over legalAnswer ?_
  by_cases over : game.IsOver ((board.put move goal.player.other).put answer goal.player)
  · exact .ended over (ended over)
  · exact holds_of_invariant invariant step _ again over
termination_by game.empties board
decreasing_by
  have := legal.empties goal.player.other
  have := legalAnswer.empties goal.player
  omega

end Inarow
