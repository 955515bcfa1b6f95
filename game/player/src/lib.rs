//! One participant: joins a table, drives its bots and keeps its files.
