"""Papers, rubric, checklists, timers and claims: types and rules."""
