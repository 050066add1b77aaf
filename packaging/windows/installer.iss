; A per-user installer. packaging/build.py defines Version and Frozen.
[Setup]
AppId=org.reprodesk.ReproDesk
AppName=ReproDesk
AppVersion={#Version}
AppPublisher=The ReproDesk contributors
DefaultDirName={autopf}\ReproDesk
DisableProgramGroupPage=yes
PrivilegesRequired=lowest
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
Compression=lzma2/max
SolidCompression=yes
UninstallDisplayIcon={app}\reprodesk-window.exe
WizardStyle=modern

[InstallDelete]
; An older version's libraries must not mix with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "{#Frozen}\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\ReproDesk"; Filename: "{app}\reprodesk-window.exe"

[Registry]
; Listed under "Open with", without taking .sqlite files from other programs.
Root: HKA; Subkey: "Software\Classes\.sqlite\OpenWithProgids"; ValueType: string; ValueName: "ReproDesk.Workspace"; ValueData: ""; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\ReproDesk.Workspace"; ValueType: string; ValueData: "ReproDesk workspace"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\ReproDesk.Workspace\shell\open\command"; ValueType: string; ValueData: """{app}\reprodesk-window.exe"" open ""%1"""

[Run]
Filename: "{app}\reprodesk-window.exe"; Description: "Open ReproDesk"; Flags: nowait postinstall skipifsilent
