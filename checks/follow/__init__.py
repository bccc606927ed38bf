"""How mesa/apply follows a tree that changes. These checks build no driver."""
