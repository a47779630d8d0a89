import Inarow.Checker

/-! Gives a file's lines to the checker, as its bytes arrive. -/
namespace Inarow

/-- The checker after so many lines, and the start of the next. -/
structure Reader where
  checker : Checker := {}
  lines : Nat := 0
  unread : ByteArray := .empty

namespace Reader

def readLine (reader : Reader) (line : Word) : Except Failure Reader :=
  let ⟨checker, lines, _⟩ := reader
  let hasMark := lines = 0 ∧ ({ line with stop := min line.stop 3 } : Word).is "\uFEFF"
  let hasReturn := line.start < line.stop ∧ line.bytes.get! (line.stop - 1) = '\r'.toUInt8
  let line : Word :=
    ⟨line.bytes, line.start + (if hasMark then 3 else 0), line.stop - (if hasReturn then 1 else 0)⟩
  match checker.read line.toBytes with
  | .ok checker => pure { checker, lines := lines + 1 }
  | .error refusal => throw (lines + 1, refusal)

def read (reader : Reader) (bytes : ByteArray) : Except Failure Reader := do
  let mut text := Word.of (reader.unread ++ bytes)
  let mut reader := reader
  while let some (line, rest) := text.halves '\n' do
    reader ← reader.readLine line
    text := rest
  -- A line that is too long is refused without waiting for its end.
  if text.stop - text.start > 2 * maxLineBytes then reader.readLine text
  else return { reader with unread := text.toBytes }

def finish (reader : Reader) : Except Failure { claim : Claim // claim.IsTrue } := do
  let reader ← if reader.unread.isEmpty then pure reader else reader.readLine (.of reader.unread)
  match accepted : reader.checker.finish with
  | .ok claim => return ⟨claim, reader.checker.sound claim accepted⟩
  | .error refusal => throw (reader.lines, refusal)

def program : Program Reader := { start := {}, read, finish }

end Reader
end Inarow
