## Making, entering and running a tournament

page-tournaments = Tournaments
page-organise = Run a tournament
page-join = Enter a code
