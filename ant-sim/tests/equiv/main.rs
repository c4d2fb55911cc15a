//! Whether two brains behave alike.

mod brute_force;
mod cases;
mod corpus;
mod large_pairs;
mod properties;
