//! One program to tune, and how guesses at its values are scored.

use std::error::Error;
use std::ops::Range;
use std::path::Path;

use ant_core::{Brain, Options, Param, Source, compile_with};
use ant_sim::tune::Values;
use ant_sim::{World, play};

/// Every result is judged on this many worlds, the first that are generated. No search plays on them.
const JUDGED_WORLDS: u32 = 200;

const ONLY_INTS: &str = "every `param` of these programs is an `int` with a range";

pub struct Problem {
    pub source: Source,
    pub options: Options,
    pub params: Vec<Param>,
    pub opponent: Brain,
    pub budget: u32,
    pub rounds: u32,
}

impl Problem {
    pub fn new(path: &str, start: &[(&str, i64)], budget: u32, rounds: u32) -> Result<Self, Box<dyn Error>> {
        let read = |path| Source::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../..").join(path));
        let params = start.iter().map(|&(name, value)| (name.to_owned(), value)).collect();
        let source = read(path)?;
        let options = Options { params, ..Options::default() };
        let params = compile_with(source.clone(), &options)?.params;
        let opponent = compile_with(read("examples/forager.ant")?, &Options::default())?.brain;
        Ok(Problem { source, options, params, opponent, budget, rounds })
    }

    pub fn build(&self, values: &Values) -> Option<Brain> {
        let options = Options { params: values.clone(), ..Options::default() };
        compile_with(self.source.clone(), &options).ok().map(|compiled| compiled.brain)
    }

    /// Returns the share of the points that the values take, in percent.
    pub fn judge(&self, values: &Values) -> f64 {
        let brain = self.build(values).expect("a search ends with values that compile");
        let leads = (0..JUDGED_WORLDS).flat_map(|world| self.leads(&brain, world));
        50.0 * leads.map(share).sum::<f64>() / f64::from(JUDGED_WORLDS)
    }

    pub fn mean_lead(&self, brain: &Brain, worlds: Range<u32>) -> f64 {
        let matches = 2.0 * worlds.len() as f64;
        worlds.flat_map(|world| self.leads(brain, world)).sum::<f64>() / matches
    }

    /// Returns the lead in food as red and as black.
    fn leads(&self, brain: &Brain, number: u32) -> [f64; 2] {
        let world = World::generate(number.into());
        let red_lead = |red, black| {
            let outcome = play(&world, red, black, number, self.rounds);
            f64::from(outcome.red.food) - f64::from(outcome.black.food)
        };
        [red_lead(brain, &self.opponent), -red_lead(&self.opponent, brain)]
    }

    /// Returns the starting values as a point of the unit cube.
    pub fn start(&self) -> Vec<f64> {
        let coordinate = |param: &Param| {
            let ([low, high], forward, _) = scale(param);
            (forward(param.value.as_int().expect(ONLY_INTS) as f64) - low) / (high - low)
        };
        self.params.iter().map(coordinate).collect()
    }

    /// Returns the values at the nearest point of the unit cube.
    pub fn values_at(&self, point: &[f64]) -> Values {
        let value = |(param, coordinate): (&Param, &f64)| {
            let ([low, high], _, back) = scale(param);
            (param.name.clone(), back(low + coordinate.clamp(0.0, 1.0) * (high - low)).round() as i64)
        };
        self.params.iter().zip(point).map(value).collect()
    }
}

fn share(lead: f64) -> f64 {
    if lead == 0.0 { 0.5 } else { f64::from(lead > 0.0) }
}

type Map = fn(f64) -> f64;

/// Returns the ends of a range on the tuner's scale, which is logarithmic if none is negative, and the functions
/// to and from that scale.
fn scale(param: &Param) -> ([f64; 2], Map, Map) {
    let range = param.range.as_ref().expect(ONLY_INTS);
    let low = *range.start() as f64;
    let high = *range.end() as f64;
    let (forward, back): (Map, Map) = if low >= 0.0 { (f64::ln_1p, f64::exp_m1) } else { (|x| x, |x| x) };
    ([forward(low), forward(high)], forward, back)
}
