//! The formatter: its style by example, and what it promises of every program.

#[path = "../../../ant-core/tests/differential/generator.rs"]
mod generator;
mod promises;
mod rust_files;
mod style;
