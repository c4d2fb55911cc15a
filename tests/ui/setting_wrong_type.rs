use ant_lang::{Brain, ant};

const _: Brain = ant! {
    #![params(side = Here, plan = [Paint(1), Veer(2)], route = [Veer], bits = [1 + 1], pose = (1, 2, 3))]
    enum Step { Paint(0..=5), Veer(Side) }
    param side = Left;
    param plan: [Step] = [];
    param route: [Step] = [];
    param bits = [0];
    param pose = (0, 0);
};

const _: Brain = ant! { #![params(scent = Marker(6))] param scent = Food; sense Here scent };
const _: Brain = ant! { #![params(plan = [1])] param plan = []; mark len(plan) };

fn main() {}
