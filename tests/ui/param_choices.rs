use ant_lang::{Brain, ant};

const _: Brain = ant! { enum Mood { Bold, Wary, Lazy } param mood = Lazy in [Bold, Wary]; };
const _: Brain = ant! { #![params(place = Here)] param place = Ahead in [Ahead, LeftAhead]; };
const _: Brain = ant! { param side = Left in [1, 2]; };
const _: Brain = ant! { param side = Left in 0..=1; };
const _: Brain = ant! { const ROW = [0; 2000]; param grid = [ROW; 2000]; };

fn main() {}
