use ant_lang::{Brain, ant};

ant_lang::ant_module! { nav { fun paint(bit) { mark bit } } }

const NOTHING: Brain = ant! { use nav; override fun pant(bit) { unmark bit } };
const TWICE: Brain = ant! { use nav; override fun paint(_) { } override fun nav::paint(_) { } };
const COUNT: Brain = ant! { use nav; override fun paint() { } };
const TYPE: Brain = ant! { use nav; override fun paint(side) { turn side } };
const BRACKETS: Brain = ant! { use nav; override fun paint(bit) { mark [bit] } };
const OWN: Brain = ant! { fun go() { } override fun go() { } go() };

fn main() {}
