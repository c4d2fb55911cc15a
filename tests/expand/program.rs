ant_lang::ant_program! { pub painter {
    /// One step.
    enum Step { Paint(int) }
    const LAST = 5;
    param plan = [Paint(LAST)];
    for step in plan { match step { Paint(bit) => mark bit } }
} }
