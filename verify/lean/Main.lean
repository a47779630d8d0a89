import Inarow.Reader

def main : List String → IO UInt32 := Inarow.Program.run Inarow.Reader.program
