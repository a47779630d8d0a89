import Inarow.Spec

/-! A claim in words, as `inarow check` has them. Like `Spec.lean`, this has to be trusted. -/
namespace Inarow

def Game.name : Game → String
  | ⟨3, 3, 1, 3, false, false, false⟩ => "tictactoe"
  | ⟨7, 6, 1, 4, true, false, false⟩ => "connect4"
  | ⟨4, 4, 4, 4, false, false, false⟩ => "qubic"
  | ⟨4, 4, 4, 4, true, false, false⟩ => "scorefour"
  | ⟨15, 15, 1, 5, false, false, false⟩ => "gomoku"
  | game =>
    s!"{game.width}x{game.height}" ++ (if game.depth = 1 then "" else s!"x{game.depth}") ++
      s!",k={game.k}" ++ (if game.gravity then ",gravity" else "") ++
      (if game.misere then ",misere" else "") ++ (if game.exact then ",exact" else "")

/-- `start` for the empty board. Otherwise its rows, with `/` between, and `|` between layers. -/
def Game.positionOf (game : Game) (board : Board) : String :=
  let cells := List.range game.size
  let before (cell : Nat) :=
    if cell = 0 ∨ cell % game.width ≠ 0 then ""
    else if cell % (game.width * game.height) = 0 then "|" else "/"
  let letter : Option Side → String
    | some .x => "x"
    | some .o => "o"
    | none => "."
  if cells.all (board · = none) then "start"
  else String.join (cells.map fun cell => before cell ++ letter (board cell))

def Result.name : Result → String
  | .win => "win"
  | .draw => "draw"
  | .loss => "loss"

def Claim.statement (claim : Claim) : String :=
  s!"in {claim.game.name}, {claim.game.positionOf claim.board} is a {claim.result.name} for " ++
    (if claim.toMove = .x then "X" else "O") ++ ", who is to move"

end Inarow
