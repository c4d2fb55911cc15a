//! Routines for any colony to `use`.

ant_lang::ant_module! {
    /// Getting out, and getting home again.
    pub nav {
        use std::trails;
        use std::walk;

        const TRAIL = [0, 1, 2];
        param straightness = 2 in 1..=64;

        /// One step of a search, which leaves the way back on the ground.
        fun explore() {
            if flip straightness { turn_at_random() }
            if move { lay_pointer(TRAIL) } else { turn_at_random() }
        }

        /// Follows the trail home, and leaves any food there.
        fun deliver() {
            while not sense Here Home {
                if not (face_pointer(TRAIL) and push(4)) { wander(4) }
            }
            if carrying { drop }
        }
    }
}
