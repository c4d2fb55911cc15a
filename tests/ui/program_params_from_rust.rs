ant_lang::ant_program! { painter {
    enum Step { Paint(int) }
    param bit = 0 in 0..=5;
    param plan: [Step] = [];
    mark bit + len(plan)
} }

fn main() {
    let _ = painter::Params { bti: 1, ..Default::default() };
    let _ = painter::Params { bit: true, ..Default::default() };
    let _ = painter::Params { plan: vec![painter::Step::Piant(1)], ..Default::default() };
}
