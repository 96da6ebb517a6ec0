## A tournament on the big screen

projector-open = Наведите камеру или откройте
projector-code = и введите код
projector-locked = Вход закрыт.
projector-closed = Вступить уже нельзя.
projector-listen = Перезапустите его с ключом
projector-nobody = Пока никого нет
projector-too-few = Нужны хотя бы двое.
projector-unlock = Открыть вход
projector-results = Итоги и вопросы
wall-boards = Доски
wall-table = Таблица
wall-podium = Пьедестал
wall-full-screen = Во весь экран
wall-round-over = Тур { $round } из { $rounds } сыгран
wall-no-duels = Сейчас никто не играет.
wall-awaited = Ждём: { $names }
wall-not-played = Эта дуэль не состоялась.
wall-bye = Без пары в этом туре:
wall-top-boards = Показаны доски первых { $count } участников.
wall-top-duels = Показано дуэлей: { $count } из { $playing }.
wall-open-game = Открыть партию
wall-page = { $page } из { $pages }
wall-previous = Предыдущая страница
wall-next = Следующая страница

## Its results

results-place = { $place }-е место
results-points = { $count ->
    [one] { $count } очко
    [few] { $count } очка
   *[other] { $count } очков
    }
results-more = и ещё { $count }
results-no-winner = Никто не набрал очков, поэтому победителя нет.
results-table = Итоговая таблица
results-so-far = Текущая таблица
results-nobody = Участников нет.
results-unfinished = Пьедестал и вопросы для класса появятся здесь, когда турнир закончится.
results-bye = без пары
results-in-play = идёт
results-duel = { $name } — { $opponent }: { $score }
results-duels-of = { $name }, дуэли: { $count }
results-csv = Таблица (CSV)
results-zip = Все партии (zip)

## Questions for the class

question-list = Вопросы для класса
question-note = В каждой из этих позиций кто-то упустил выигрыш. Ответ скрыт, пока вы его не откроете.
question-none = В этих партиях не нашлось явных ошибок, поэтому вопросов нет.
question-searching = Ищем поучительные ошибки…
question-games-left = Ищем поучительные ошибки. Осталось партий: { $count }
question-number = Вопрос { $number }
question-of = Вопрос { $number } из { $count }
question-hint = { $times ->
    [1] Здесь упустили выигрыш.
    [one] Здесь упустили выигрыш в { $times } партии.
   *[other] Здесь упустили выигрыш в { $times } партиях.
    } Через какую стенку пошли бы вы?
question-right = Верно!
question-played = В партии пошли через стенку { $played }. Листайте вперёд, чтобы увидеть выигрыш.
question-back = Назад к вопросу
question-next = Следующий вопрос
question-game = Партия, где это было
question-close = Назад к итогам
