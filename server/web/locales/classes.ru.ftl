## Making a class

class-about = Вставьте список имён один раз, и весь учебный год каждый ребёнок сможет войти под своим именем с любого планшета, без пароля. Имена и результаты видны только классу.
class-needs-account = Учителю нужен аккаунт, чтобы класс не пропал вместе с данными браузера.
class-new = Новый класс
class-name = Название класса
class-name-example = 4Б
class-names = Имена учеников
class-names-note = Вставьте как есть: один-два столбца из таблицы или нумерованный список. Достаточно имён без фамилий.
class-read-names = Проверить имена
error-class-no-names = В тексте не нашлось ни одного имени. Напишите каждое имя на отдельной строке.
class-check-note = Любое имя можно исправить, а лишнее — стереть.
class-namesake-note = Есть одинаковые имена, поэтому они пронумерованы. Ребёнку проще узнать себя по первой букве фамилии.
class-namesake = тёзка
class-shortened = сокращено
class-side-by-side = В каждой ячейке строки — отдельный ученик
class-skipped = Пропущено:
class-pupil-number = Ученик { $number }
class-back = Назад
class-create = Создать класс

## Cards

class-cards-of = Карточки: { $name }
class-cards-note = Распечатайте карточки сейчас и раздайте ученикам. Карточка — это ключ, поэтому она показывается только один раз. Потерянную можно заменить.
class-card-how = Сканируйте или введите на { $address }:
class-print-cards = Распечатать карточки
class-cards-done = Готово, перейти к классу
class-cards-unprinted = Есть новые карточки. Если закрыть эту вкладку, они пропадут.
class-cards-gone = Карточки показываются только при создании.
class-new-cards = Новые карточки всем
class-new-cards-question = Заменить все карточки? Старые перестанут действовать, а ученикам придётся войти заново.
class-new-card = Заменить карточку
class-new-card-question = { $name }: заменить карточку? Старая перестанет действовать, и войти придётся заново.
class-qr = QR-код для входа
class-local-only = Сайт доступен только с этого компьютера, и планшеты не откроют этот адрес. Запустите сервер с параметром --listen 0.0.0.0:8080.

## A lesson

class-lesson = Урок
class-closed-note = Пока класс открыт, карточки не нужны: ученики вводят код класса и нажимают на своё имя.
class-open = Открыть класс
class-open-note = По этому коду ученики могут входить до { $time }.
class-show-code = Показать код классу
class-close = Закрыть класс
class-is-closed = Класс закрыт, войти можно только по карточке.
class-sign-out = Завершить все сеансы
class-sign-out-question = Завершить сеансы всех учеников, в том числе дома, и закрыть класс? Карточки продолжат действовать.
class-signed-out = Все сеансы завершены.
class-scan-or-open = Отсканируйте картинку или откройте
class-then-type = и введите
class-here = На месте: { $here } из { $size }
class-is-here = (на месте)
class-is-away = (нет на месте)
class-to-class = К классу

## The class's page

class-pupils = Ученики
class-challenge-note = Нажмите на имя одноклассника, чтобы вызвать его на партию.
class-add-pupils = Добавить учеников
class-run-tournament = Провести турнир
class-other-terms = Другие условия…
class-on-paper = На бумаге…
class-tournament-note = Одно нажатие создаёт турнир по швейцарской системе, по пять минут на партию, и записывает всех, кто на месте.
class-homework = Домашние задания
class-set-homework = Задать на дом
class-homework-note = Ученики увидят задание на своей главной странице.
class-none-yet = Пока ничего нет.
class-older = Более ранние ({ $count })
class-guests = Прежние гости
class-guests-note = Эти гости участвовали в ваших турнирах и заданиях вне класса. Укажите, кто есть кто, и их результаты войдут в итоговую таблицу. Выбор всегда можно изменить.
class-no-guests = В ваших турнирах и заданиях вне класса гости не участвовали.
class-guest-is = Кто это: { $name }?
class-guest-nobody = Не из этого класса

## Teachers, and the end of a class

class-settings = Учителя, название и удаление
class-teachers = Учителя
class-share = Пригласить другого учителя
class-share-note = Отправьте эту ссылку только коллеге. Она действует один раз в течение недели и даёт те же права, что у вас.
class-invited = Приглашение
class-invited-note = Вас пригласили вести класс вместе с другим учителем.
class-invited-sign-in = Вас пригласили вести класс. Войдите, чтобы принять приглашение. Если аккаунта нет, зарегистрируйтесь и снова откройте ссылку.
class-accept = Стать учителем класса
class-leave = Покинуть класс
class-leave-question = Покинуть класс? Вернуть вас сможет только другой его учитель.
class-remove-teacher = Убрать
class-remove-teacher-question = Закрыть учителю { $name } доступ к классу?
class-itself = Класс
class-delete = Удалить класс
class-delete-note = Ученики, турниры, задания и партии класса будут удалены навсегда. Сначала скачайте итоговую таблицу.
class-delete-question = Удалить класс { $name } навсегда, со всеми учениками и их результатами?

## The term's table

class-term = Итоговая таблица
class-term-of = { $name }: итоговая таблица
class-whole-table = Распечатать или скачать таблицу
class-place = Место
class-points = Очки
class-tournaments = Турниры
class-tasks-solved = Решено в заданиях
class-stars = Звёзд в пути
class-each-event = Столбец для каждого турнира и задания
class-tournament-mark = Т{ $number }
class-homework-mark = Д{ $number }
class-term-note = Т — очки в турнире, Д — решённые задачи домашнего задания. Прочерк значит, что ученик не участвовал.
class-csv = Таблица (CSV)
class-csv-tournament = Турнир: { $name } ({ $date })
class-csv-homework = Задание: { $name } ({ $date })

## One pupil

class-puzzles-solved = Решено задач
class-puzzle-rating = Рейтинг в задачах
class-has-account = Есть свой аккаунт:
class-pupil-tools = Для учителя
class-give-account = Создать аккаунт
class-account-for = Аккаунт для ученика { $name }
class-account-note = Ученик останется в классе, а его партии и задачи сохранятся и после удаления класса. Входить он будет по паролю, а не по карточке. С аккаунта можно играть и переписываться с незнакомыми, насколько позволяет сайт, поэтому сначала спросите родителей. Отменить это нельзя.
class-account-name = Имя аккаунта, которое увидят все
class-account-made = Аккаунт создан. Передайте ученику код восстановления на случай, если пароль забудется. Код показывается один раз.
class-recovery-code = Код восстановления
class-remove-pupil = Удалить из класса
class-remove-pupil-question = { $name }: удалить навсегда, вместе с заданиями и задачами? У класса появится новый код.
class-remove-account-question = { $name }: исключить из класса и удалить работу над его заданиями? Аккаунт останется. У класса появится новый код.
