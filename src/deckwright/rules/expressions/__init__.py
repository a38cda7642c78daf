"""Works out the expressions of rules, amounts and claims."""
