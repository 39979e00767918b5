//! Collisions, fire and damage.
