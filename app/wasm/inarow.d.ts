// What Emscripten makes of entry.cpp. A number is an address where that has a pointer.

export interface Solver {
  _inarow_start(tableBytes: number, hasBook: boolean): void;
  _inarow_call(name: number, body: number, send: number): void;
  _inarow_add_proof(name: number, text: number, bytes: number, send: number): void;
  _free(address: number): void;
  addFunction(callback: (text: number) => void, signature: string): number;
  lengthBytesUTF8(text: string): number;
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
}

export default function createSolver(options: {
  instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): void;
}): Promise<Solver>;
