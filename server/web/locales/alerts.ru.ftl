## Web Push: each alert's title and body

alert-clock = { $time } + { $increment } с на ход
alert-challenge = { $name } вызывает вас на игру
alert-challenge-body = { $time }. Нажмите, чтобы ответить.
alert-rematch = { $name } предлагает реванш
alert-rematch-body = { $time }. Нажмите, чтобы ответить.
alert-start = Партия началась. Соперник — { $name }
alert-start-body = { $time }.
alert-waiting = { $name } ждёт вас за доской
alert-waiting-body = { $time }. Нажмите, чтобы играть.
alert-turn = Ваш ход. Соперник — { $name }
alert-turn-body = { $time }. Нажмите, чтобы сделать ход.
alert-deadline = Время на исходе. Соперник — { $name }
alert-deadline-body = На ход осталось меньше { $hours } часов.
alert-ended-body = Нажмите, чтобы посмотреть партию.
