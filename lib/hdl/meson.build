hosted_sources += files('names.c')
hosted_sources += embed.process('templates/reserved_words.txt')
