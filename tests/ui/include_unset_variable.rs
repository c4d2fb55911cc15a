use ant_lang::Brain;

const _: Brain = ant_lang::include_ant!(concat!(env!("NO_SUCH_FOLDER"), "/x.ant"));

fn main() {}
