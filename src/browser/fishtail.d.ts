// What wasm-bindgen makes of `mod.rs`.

export default function init(source: { module_or_path: Promise<Response> }): Promise<unknown>;
export function play(): void;
export function verify(recording: Uint8Array): void;
export function simulate(recording: Uint8Array): Uint8Array;
