import Inarow.Reader
import Inarow.Statement

/-!
`verified-check FILE`. It exits with 0 if the proof holds, 1 if it has a flaw, and 2 if the file is
no proof.
-/
open Inarow

/-- The one way to succeed. Lean does not let it be called without a proof that the claim is
true. -/
def accept (claim : Claim) (_ : claim.IsTrue) : IO UInt32 := do
  IO.println s!"The proof holds: {claim.statement}."
  return 0

def refuse (name : String) (line : Nat) : Refusal → IO UInt32
  | .flaw cause => IO.println s!"The proof does not hold: {name}:{line}: {cause}." *> return 1
  | .notAProof cause => IO.eprintln s!"{name}:{line}: {cause}" *> return 2

def checkFile (input : IO.FS.Stream) (name : String) : IO UInt32 := do
  match ← (Reader.readAll input).run with
  | .error (line, refusal) => refuse name line refusal
  | .ok ⟨checker, lines⟩ =>
    match accepted : checker.finish with
    | .error refusal => refuse name lines refusal
    | .ok claim => accept claim (checker.sound claim accepted)

def main : List String → IO UInt32
  | [path] =>
    try
      if path = "-" then checkFile (← IO.getStdin) "standard input"
      else checkFile (.ofHandle (← IO.FS.Handle.mk path .read)) path
    catch error => IO.eprintln s!"Cannot read {path}: {error}" *> return 2
  | _ => IO.eprintln "Name one proof; - is standard input." *> return 2
