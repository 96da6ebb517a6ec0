## The board

board-label = План: { $name }
wall-legal = Стенка { $wall }, ведёт: { $to }
wall-premovable = Предход через стенку { $wall }, ведёт: { $to }
wall-between = Стенка { $wall }, разделяет: { $one } и { $other }
wall-used = Стенка { $wall }, через неё прошёл { $role ->
    [gangster] Гангстер
   *[sheriff] Шериф
    }
wall-last-way = других стенок нет: { $space }
wall-wins = выигрывает
wall-loses = проигрывает
wall-trap = проигрывает, но ставит ловушку
wall-best-try = проигрывает, но даёт лучший шанс
wall-better = лучше
wall-worse = не лучше
surrender-question = Стенка { $wall } ведёт прямо к Шерифу: это сразу проигрыш. Идти?
surrender-anyway = Всё равно идти
how-to-move = Чтобы сделать ход, нажмите на стенку или комнату либо перетащите свою фишку. Пока думает соперник, так можно задать предход: он будет сделан сразу после хода соперника.
premove-set = Предход: стенка { $wall }, { $to }.
premove-hint = Чтобы отменить, нажмите ещё раз.
premove-hint-slow = Он сработает, только пока открыта эта страница. Чтобы отменить, нажмите ещё раз.
premove-cancelled = Предход отменён.
premove-dropped-used = Предход не сделан: через стенку { $wall } только что прошли.
premove-dropped-sheriff = Предход не сделан: стенка { $wall } ведёт к Шерифу.
premove-dropped-changed = Предход не сделан: позиция изменилась.
plain-board = Простая доска
show-counts = Считать свободные стенки
