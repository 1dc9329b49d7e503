# Each is NAME.gps with NAME.workbench, in every language.
example_names = [
  '01-barber-shop',
  '02-help-desk',
  '03-car-wash',
  '04-call-centre',
  '05-post-office',
  '06-pharmacy',
  '07-rush-hour',
  '08-clinic',
  '09-controller',
  '10-breakdowns',
  '11-online-shop',
  '12-print-shop',
  '13-warehouse',
  '14-terminals',
  '15-turnstile',
  '16-furnace',
  '17-gearbox-shop',
  '18-passport-office',
]

example_files = ['18-passport-office.csv']
foreach name : example_names
  example_files += [name + '.gps', name + '.workbench']
endforeach

# The copies in the build folder are for the window when it runs uninstalled.
examples = []
subdir('en')
subdir('uk')
