use ant_lang::Brain;

const _: Brain = ant_lang::include_ant!("files/odds.ant", params(odds = 31));
const _: Brain = ant_lang::include_ant!("files/odds.ant", params(ods = 3));
const _: Brain = ant_lang::include_ant!("files/odds.ant", odds = 3);

fn main() {}
