import Inarow.CellSet
import Inarow.Grid

/-! docs/proofs.md, "Boards": the rules of `Spec.lean`, from tables that are made once. -/
namespace Inarow

/-- The first values of a function. -/
structure Table {α : Type} (function : Nat → α) where
  values : Array α
  correct : ∀ index (_ : index < values.size), values[index] = function index

def Table.make {α : Type} (function : Nat → α) (size : Nat) : Table function :=
  ⟨(Array.range size).map function, by simp⟩

@[inline] def Table.get {α} {function : Nat → α} (table : Table function) (index : Nat) : α :=
  if within : index < table.values.size then table.values[index] else function index

@[simp] theorem Table.get_eq {α : Type} {function : Nat → α} (table : Table function) (index) :
    table.get index = function index := by
  grind [get, table.correct]

/-- All that the rules need of geometry. Testing it once for a game saves proving it for all. -/
def Game.IsRegular (game : Game) : Prop :=
  game.size ≤ CellSet.capacity ∧
  (∀ line ∈ game.lines, line.cells.Nodup ∧ (∀ cell ∈ line.cells, cell < game.size) ∧
    ∀ cell ∈ line.flanks, game.exact ∧ cell < game.size ∧ cell ∉ line.cells) ∧
  ∀ cell < game.size, ∀ lower ∈ game.under cell, cell < lower ∧ lower < game.size

/-- Each line, with its cells as a set too. -/
def linesThrough (lines : List Line) (cell : Nat) : List (Line × CellSet) :=
  (lines.filter (has cell ·.cells)).map fun line => (line, .ofList line.cells)

structure Rules where
  game : Game
  regular : game.IsRegular
  size : Nat
  size_eq : size = game.size
  cells : List Nat
  cells_eq : cells = List.range game.size
  lines : List Line
  lines_eq : lines = game.lines
  through : Table (linesThrough lines)
  under : Table game.under

attribute [simp] Rules.size_eq Rules.cells_eq Rules.lines_eq

def Rules.of (game : Game) : Option Rules :=
  have : Decidable game.IsRegular := inferInstanceAs (Decidable (_ ∧ _))
  if regular : game.IsRegular then
    some ⟨game, regular, _, rfl, _, rfl, _, rfl, .make _ game.size, .make _ game.size⟩
  else none

@[inline] def Line.isFlankedBy {size} (line : Line) (grid : Grid size) (side : Side) : Bool :=
  line.flanks.any (grid.isOf · side)

@[inline] def Line.isMadeBy {size} (line : Line) (grid : Grid size) (side : Side) : Bool :=
  line.cells.all (grid.isOf · side) && !line.isFlankedBy grid side

inductive End | none | full | line (maker : Side)
  deriving DecidableEq

def End.Describes (game : Game) (board : Board) : End → Prop
  | .none => ¬game.IsOver board
  | .full => game.HasNoLine board ∧ ¬game.HasEmpty board
  | .line maker => game.HasLine board maker ∧ ¬game.HasLine board maker.other

def End.meets (game : Game) (goal : Goal) : End → Bool
  | .none => false
  | .full => !goal.mustWin
  | .line maker => (if game.misere then maker.other else maker) == goal.player

theorem End.Describes.meets_iff {game board} {ending : End} (is : ending.Describes game board)
    (goal : Goal) : ending.meets game goal ↔ game.IsOver board ∧ game.Meets goal board := by
  have := @Game.not_isOver game board
  cases ending with
  | none => grind [Describes, meets]
  | full => grind [Describes, meets, Game.Meets, Game.HasWon, Game.HasNoLine]
  | line maker =>
    have := maker.eq_or_other goal.player
    grind [Describes, meets, Game.Meets, Game.HasWon, Game.HasNoLine]

namespace Rules
variable (rules : Rules)

abbrev Grid := Inarow.Grid rules.game.size

theorem small {cell} (within : cell < rules.game.size) : cell < CellSet.capacity :=
  Nat.lt_of_lt_of_le within rules.regular.1

theorem line_within {line cell} (mem : line ∈ rules.game.lines) (on : cell ∈ line.cells) :
    cell < rules.game.size := (rules.regular.2.1 line mem).2.1 cell on

theorem line_nodup {line} (mem : line ∈ rules.game.lines) : line.cells.Nodup :=
  (rules.regular.2.1 line mem).1

theorem flank {line cell} (mem : line ∈ rules.game.lines) (on : cell ∈ line.flanks) :
    rules.game.exact ∧ cell < rules.game.size ∧ cell ∉ line.cells :=
  (rules.regular.2.1 line mem).2.2 cell on

theorem under_within {cell lower} (within : cell < rules.game.size)
    (is : rules.game.under cell = some lower) : cell < lower ∧ lower < rules.game.size :=
  rules.regular.2.2 cell within lower is

theorem mem_through {cell entry} :
    entry ∈ rules.through.get cell ↔
      entry.1 ∈ rules.game.lines ∧ cell ∈ entry.1.cells ∧ entry.2 = .ofList entry.1.cells := by
  obtain ⟨line, set⟩ := entry
  simp [linesThrough]
  grind

/-- Under an empty cell, the lowest empty one is playable. -/
theorem exists_playable {board : Board} (cell) (within : cell < rules.game.size)
    (empty : board cell = none) : ∃ move, rules.game.Playable board move := by
  by_cases playable : rules.game.Playable board cell
  · exact ⟨cell, playable⟩
  · obtain ⟨lower, is, lowerEmpty⟩ :
      ∃ lower, rules.game.under cell = some lower ∧ board lower = none := by
      grind [Game.Playable]
    have := rules.under_within within is
    exact exists_playable lower this.2 lowerEmpty
termination_by rules.game.size - cell

variable (grid : rules.Grid)

def isSupported (cell : Nat) : Bool := (rules.under.get cell).all (!grid.isEmpty ·)

def isPlayable (cell : Nat) : Bool :=
  cell < rules.size && grid.isEmpty cell && rules.isSupported grid cell

@[simp] theorem isPlayable_iff {cell} :
    rules.isPlayable grid cell ↔ rules.game.Playable grid.board cell := by
  simp [isPlayable, isSupported, Game.Playable, Option.all_eq_true, and_assoc]

/-- No stone floats. -/
def isGrounded : Bool :=
  rules.cells.all fun cell => grid.isEmpty cell || rules.isSupported grid cell

def hasLine (side : Side) : Bool := rules.lines.any (·.isMadeBy grid side)

@[simp] theorem hasLine_iff {side} :
    rules.hasLine grid side ↔ rules.game.HasLine grid.board side := by
  simp [hasLine, Game.HasLine, Line.isMadeBy, Line.isFlankedBy]

def hasEmpty : Bool := rules.cells.any grid.isEmpty

@[simp] theorem hasEmpty_iff : rules.hasEmpty grid ↔ rules.game.HasEmpty grid.board := by
  simp [hasEmpty, Game.HasEmpty]

def hasLineThrough (cell : Nat) (side : Side) : Bool :=
  (rules.through.get cell).any (·.1.isMadeBy grid side)

theorem hasLineThrough_iff {cell side} :
    rules.hasLineThrough grid cell side ↔
      ∃ line ∈ rules.game.lines, cell ∈ line.cells ∧
      (∀ each ∈ line.cells, grid.board each = some side) ∧
      ∀ each ∈ line.flanks, grid.board each ≠ some side := by
  simp only [hasLineThrough, List.any_eq_true, mem_through]
  simp [Line.isMadeBy, Line.isFlankedBy, and_assoc]

def isOver : Bool := rules.hasLine grid .x || rules.hasLine grid .o || !rules.hasEmpty grid

@[simp] theorem isOver_iff : rules.isOver grid ↔ rules.game.IsOver grid.board := by
  have : rules.game.HasNoLine grid.board ↔
      ¬rules.game.HasLine grid.board .x ∧ ¬rules.game.HasLine grid.board .o :=
    ⟨fun none => ⟨none _, none _⟩, fun ⟨_, _⟩ side => by cases side <;> assumption⟩
  grind [isOver, hasLine_iff, hasEmpty_iff, Game.not_isOver]

/-- How the game stands, if only `mover` can have a line. -/
def endOf (mover : Side) : End :=
  if rules.hasLine grid mover then .line mover else if rules.hasEmpty grid then .none else .full

theorem endOf_describes {mover : Side} (other : ¬rules.game.HasLine grid.board mover.other) :
    (rules.endOf grid mover).Describes rules.game grid.board := by
  have : ¬rules.game.HasLine grid.board mover → rules.game.HasNoLine grid.board :=
    fun _ side => by rcases side.eq_or_other mover with rfl | rfl <;> assumption
  grind [endOf, End.Describes, hasLine_iff, hasEmpty_iff, Game.not_isOver]

/-- The same, if the game was not over before `mover` played `cell`. -/
def endAfter (cell : Nat) (mover : Side) : End :=
  if rules.hasLineThrough grid cell mover then .line mover
  else if rules.hasEmpty grid then .none else .full

theorem endAfter_describes {cell} (mover : Side) (isOpen : ¬rules.game.IsOver grid.board)
    (legal : rules.game.Playable grid.board cell) :
    (rules.endAfter (grid.put cell mover) cell mover).Describes rules.game
      (grid.board.put cell mover) := by
  have before := (Game.not_isOver.1 isOpen).1
  have same : rules.hasLineThrough (grid.put cell mover) cell mover =
      rules.hasLine (grid.put cell mover) mover := by
    rw [Bool.eq_iff_iff, hasLineThrough_iff, hasLine_iff, grid.board_put legal.1]
    exact ⟨fun ⟨line, mem, _, made⟩ => ⟨line, mem, made⟩,
      fun made => (Game.line_of_move before legal.2.1 made).2⟩
  have := rules.endOf_describes (grid.put cell mover) (mover := mover)
  rw [grid.board_put legal.1] at this
  rw [endAfter, same]
  exact this (before.other legal.2.1)

end Rules
end Inarow
