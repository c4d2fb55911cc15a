ant_lang::ant_program! { painter {
    const LAST = 5;
    param bit = 0 in 0..=LAST;
    mark bti
} }

// These lines raise no further error.
fn main() {
    let _ = painter::BRAIN;
    let _ = painter::Params { bit: painter::LAST }.compile();
}
