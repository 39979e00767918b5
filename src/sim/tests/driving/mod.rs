//! Movement, handling and crashes.
