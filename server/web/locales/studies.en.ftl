
## The list of one's own studies

page-studies = Studies
studies-new = Open the analysis board
studies-none = You have no studies yet
studies-about = A study is a board that you keep, with its variations, comments and arrows. Start from an empty house, or from any game, record or puzzle.
studies-comments = { $count ->
    [one] { $count } comment
   *[other] { $count } comments
}
studies-hidden = Hidden by a moderator
studies-delete = Delete
studies-delete-this = Delete “{ $title }”
studies-delete-question = Delete “{ $title }” for good? Its link stops working.
studies-deleted = The study is deleted.
studies-readers = Only you see this list. Anybody who has a study’s link can read it and copy it, and only you can change it.
studies-readers-class = Only you see this list. Your teachers and classmates can read a study if you give them its link, and nobody else can.
studies-guest = You are a guest, so only this browser knows that these studies are yours. Register to have them on every device.
studies-limits = You can keep 200 studies. Each holds up to 3,000 moves, 1,000 variations and annotated positions, and 256 KiB in all. A position takes a comment of 2,000 characters and 40 marks.

## A study's link preview, which the server writes

study-preview = A study by { $name }, with moves and comments to step through.
