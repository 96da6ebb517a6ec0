## Several people at one profile

account-not-me = Вы не { $name }?
account-not-me-about = выйти и уступить место другому
who-is-there = Кто здесь?
choice-signs-out = После выбора { $name } выйдет.
somebody-new = Новый игрок
earlier-guests = Гости, которые здесь играли
guest-was-me = Гость { $name } — это я. Перенести в учётную запись партии, дома, задачи и турниры:
answer-open = да или нет?
answer-yes = да
answer-no = нет
guest-left-behind = Данные гостя { $name } остались на месте. Если это были вы, войдите ещё раз с --bring-guest.
guest-brought = Всё, что было у гостя { $name }, перенесено в эту учётную запись.
guest-becomes-account = Гость { $name } станет этой учётной записью со всеми своими данными. Вы не { $name }? Прервите команду и добавьте --not-guest.
guest-is-back = Вы снова гость { $name }. Вы не { $name }? Выполните `catchme sign-out` ещё раз.
guest-signed-off = Вы вышли. Гость { $name } может вернуться командой `catchme guests`.
guest-is-new = Вы новый гость. Чтобы вернуться к прежнему, выполните `catchme guests`.
guest-returned = Вы снова гость { $name }.
guest-dropped = Гость { $name } здесь забыт.
guest-present = сейчас здесь
no-guests = В этом профиле ещё не играл ни один гость.
guests-hint = Чтобы вернуться к одному из них, выполните `catchme guests ИМЯ`.
no-such-guest = Этот профиль не помнит гостя «{ $name }». Список покажет `catchme guests`.
several-guests = Гостей с именем «{ $name }» здесь несколько. Укажите идентификатор из `catchme guests`.
