/-!
# What a claim means

The rules of the games, and "wins", "draws" and "loses". This file uses no other.

To read it: `∀` is "for all", `∃` "there is", `∈` "in", `∧` "and", `∨` "or", `¬` "not", and `→`
"if ... then". A `Prop` is a statement. An `Option` is `some` value, or `none`. `fun a => b` is the
function that gives `b` for `a`. `List.range n` is 0 to n - 1. `filterMap` lists what a function
gives for each item, but for `none`, and `flatMap` joins the lists that it gives.
-/
namespace Inarow

inductive Side | x | o
  deriving DecidableEq

def Side.other : Side → Side
  | .x => .o
  | .o => .x

/-- Whose stone is on each cell. Cells count from 0, row by row from the top, layer by layer. -/
abbrev Board := Nat → Option Side

def Board.put (board : Board) (cell : Nat) (side : Side) : Board :=
  fun each => if each = cell then some side else board each

structure Game where
  (width height depth : Nat)
  k : Nat         -- So many stones in a row make a line.
  gravity : Bool  -- A stone must be in the bottom row, or on another.
  misere : Bool   -- Who makes a line loses.
  exact : Bool    -- More than `k` in a row do not count.
  deriving DecidableEq

structure Line where
  cells : List Nat
  flanks : List Nat  -- Under `exact`, the cells just beyond its two ends.

/-- Steps in column, row and layer. The other 13 directions are these backwards. -/
def directions : List (Int × Int × Int) :=
  [(1, 0, 0), (-1, 1, 0), (0, 1, 0), (1, 1, 0), (-1, -1, 1), (0, -1, 1), (1, -1, 1),
   (-1, 0, 1), (0, 0, 1), (1, 0, 1), (-1, 1, 1), (0, 1, 1), (1, 1, 1)]

namespace Game
variable (game : Game)

def size : Nat := game.width * game.height * game.depth

/-- The cell so many steps from `start`, or `none` if that is off the board. -/
def step (start : Nat) (direction : Int × Int × Int) (steps : Int) : Option Nat :=
  let (right, down, back) := direction  -- Below, `%` is the remainder, and `/` rounds down.
  let column := start % game.width + steps * right
  let row := start / game.width % game.height + steps * down
  let layer := start / game.width / game.height + steps * back
  if 0 ≤ column ∧ column < game.width ∧ 0 ≤ row ∧ row < game.height ∧ 0 ≤ layer ∧ layer < game.depth
  then some ((layer * game.height + row) * game.width + column).toNat else none

/-- From each cell and in each direction, the `k` cells in a row, if the last is on the board. -/
def lines : List Line :=
  (List.range game.size).flatMap fun start => directions.filterMap fun direction =>
    let cellAt := game.step start direction
    if cellAt (game.k - 1) = none then none else some {
      cells := (List.range game.k).filterMap fun (steps : Nat) => cellAt steps
      flanks := if game.exact then [-1, (game.k : Int)].filterMap cellAt else [] }

/-- The cell that must have a stone before this one can. -/
def under (cell : Nat) : Option Nat :=
  let row := cell / game.width % game.height
  if game.gravity ∧ row + 1 < game.height then some (cell + game.width) else none

def Playable (board : Board) (cell : Nat) : Prop :=
  cell < game.size ∧ board cell = none ∧ ∀ lower, game.under cell = some lower → board lower ≠ none

/-- The side has all the cells of some line, and none of its flanks. -/
def HasLine (board : Board) (side : Side) : Prop :=
  ∃ line ∈ game.lines,
    (∀ cell ∈ line.cells, board cell = some side) ∧ ∀ cell ∈ line.flanks, board cell ≠ some side

def HasWon (board : Board) (side : Side) : Prop :=
  game.HasLine board (if game.misere then side.other else side)

/-- A side has a line, or the board is full. -/
def IsOver (board : Board) : Prop :=
  (∃ side, game.HasLine board side) ∨ ∀ cell < game.size, board cell ≠ none

/-- On a board, with a given side to move, `player` can force the game to end on a board that meets
`goal`. There are these three ways for that to be so, and no other. -/
inductive Forces (player : Side) (goal : Board → Prop) : Board → Side → Prop
  /-- The game is over, and the goal is met. -/
  | ended {board toMove} : game.IsOver board → goal board → Forces player goal board toMove
  /-- The player is to move, and it is so after some move. -/
  | someMove {board} (move) : ¬game.IsOver board → game.Playable board move →
      Forces player goal (board.put move player) player.other → Forces player goal board player
  /-- The opponent is to move, and it is so after every move. -/
  | everyMove {board} : ¬game.IsOver board →
      (∀ move, game.Playable board move → Forces player goal (board.put move player.other) player) →
      Forces player goal board player.other

def CanForceWin (player : Side) := game.Forces player fun board => game.HasWon board player

def CannotLose (player : Side) := game.Forces player fun board => ¬game.HasWon board player.other

end Game

inductive Result | win | draw | loss

/-- In this game, on this board, the side that is to move has this result. -/
structure Claim where
  game : Game
  board : Board
  toMove : Side
  result : Result

def Claim.IsTrue : Claim → Prop
  | ⟨game, board, toMove, .win⟩ => game.CanForceWin toMove board toMove
  | ⟨game, board, toMove, .loss⟩ => game.CanForceWin toMove.other board toMove
  | ⟨game, board, toMove, .draw⟩ =>
    game.CannotLose toMove board toMove ∧ game.CannotLose toMove.other board toMove

end Inarow
