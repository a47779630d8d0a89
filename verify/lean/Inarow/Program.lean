import Inarow.Statement

/-!
All of the program's input and output, which has to be trusted. It imports nothing of the checker,
and gets that as pure functions, which can neither print nor exit.
-/
namespace Inarow

inductive Refusal
  | flaw (cause : String)
  | notAProof (cause : String)

/-- With the number of its line. -/
abbrev Failure := Nat × Refusal

structure Program (State : Type) where
  start : State
  /-- Takes the next bytes of the file. -/
  read : State → ByteArray → Except Failure State
  /-- It cannot give a claim without a proof that the claim is true. -/
  finish : State → Except Failure { claim : Claim // claim.IsTrue }

namespace Program
variable {State : Type} (program : Program State)

def check (input : IO.FS.Stream) : ExceptT Failure IO { claim : Claim // claim.IsTrue } := do
  let mut state := program.start
  repeat
    let bytes ← input.read 65536
    if bytes.isEmpty then break
    state ← liftExcept (program.read state bytes)
  liftExcept (program.finish state)

/-- Fails, unlike `IO.println` alone, if the text cannot be written. -/
def print (text : String) : IO Unit := do
  IO.println text
  (← IO.getStdout).flush

def run (arguments : List String) : IO UInt32 := do
  let usage := "Usage: verified-check FILE. Checks a proof of inarow's; - is standard input."
  if arguments = ["--help"] then print usage; return 0
  let [path] := arguments | IO.eprintln usage; return 2
  let name := if path = "-" then "standard input" else path
  let input : IO IO.FS.Stream :=
    if path = "-" then IO.getStdin else .ofHandle <$> IO.FS.Handle.mk path .read
  let verdict ← (input >>= fun input => (program.check input).run).toBaseIO
  try
    match verdict with
    | .ok (.ok claim) => print s!"The proof holds: {claim.val.statement}."; return 0
    | .ok (.error (line, .flaw cause)) =>
      print s!"The proof does not hold: {name}:{line}: {cause}."; return 1
    | .ok (.error (line, .notAProof cause)) => IO.eprintln s!"{name}:{line}: {cause}"; return 2
    | .error error => IO.eprintln s!"Cannot read {name}: {error}"; return 2
  catch error => IO.eprintln s!"Cannot write the verdict: {error}"; return 3

end Program
end Inarow
