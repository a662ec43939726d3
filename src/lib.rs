//! Owns the workspace's examples and tests.
