import Inarow.Minimax

/-!
`evaluate FILE` reads a proof's `game` line, and then prints for each `claim` line whether it is
true.
-/
open Inarow

def evaluate (lines : List String) : Except String (List Bool) := do
  let game :: claims := lines.map fun line => (Word.of line.toUTF8).split ' '
    | throw "the file is empty"
  let some rules := Rules.of (← readGame 4 game) | throw "the board is too large"
  claims.mapM fun words => return (← Header.read 4 rules words).isTrue

def main (arguments : List String) : IO Unit := do
  let [path] := arguments | throw (.userError "name one file")
  (← IO.ofExcept (evaluate (← IO.FS.lines path).toList)).forM IO.println
