; The Windows installer, for one user and without an administrator's rights. installer.py runs it.
Target ${TARGET}
!include LogicLib.nsh
!include MUI2.nsh

!define TITLE "Data Profiling Workbench"
!define PROGRAM "$INSTDIR\${TITLE}.exe"
!define FILE_TYPE "DataProfilingWorkbench.File"
!define CLASSES "Software\Classes"
!define APPLICATION "${CLASSES}\Applications\${TITLE}.exe"
!define LISTED "Software\Microsoft\Windows\CurrentVersion\Uninstall\data-profiling-workbench"

Name "${TITLE}"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
InstallDir "$LOCALAPPDATA\Programs\${TITLE}"
InstallDirRegKey HKCU "${LISTED}" InstallLocation
BrandingText "${TITLE} ${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs ${TITLE} ${VERSION} for you alone. It needs no administrator's rights.$\n$\nIt adds the app to the Start menu, and to Open with for data files."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the app. Your profiles and your history stay."
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro ForEachSuffix ACTION
  !insertmacro ${ACTION} .csv
  !insertmacro ${ACTION} .tsv
  !insertmacro ${ACTION} .txt
  !insertmacro ${ACTION} .xlsx
  !insertmacro ${ACTION} .xls
  !insertmacro ${ACTION} .ods
  !insertmacro ${ACTION} .json
  !insertmacro ${ACTION} .jsonl
  !insertmacro ${ACTION} .xml
  !insertmacro ${ACTION} .parquet
  !insertmacro ${ACTION} .sqlite
  !insertmacro ${ACTION} .db
  !insertmacro ${ACTION} .duckdb
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; tells Explorer that the types changed
!macroend

; This offers the app, and leaves the type's default program as it is.
!macro Offer SUFFIX
  WriteRegStr HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "${FILE_TYPE}" ""
!macroend

; The keys stay, since they may hold other programs' values.
!macro Withdraw SUFFIX
  DeleteRegValue HKCU "${CLASSES}\${SUFFIX}\OpenWithProgids" "${FILE_TYPE}"
!macroend

; A program that is running cannot be opened for writing.
!macro RequireClosed FILE
  ${DoWhile} ${FileExists} "${FILE}"
    ClearErrors
    FileOpen $0 "${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "${TITLE} is running. Close it, and try again." /SD IDCANCEL IDRETRY`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Only what we put there, and only where the app is: the folder may hold the user's own files.
!macro RemoveFiles
  !insertmacro RequireClosed "${PROGRAM}"
  !insertmacro RequireClosed "$INSTDIR\workbench.exe"
  ${If} ${FileExists} "$INSTDIR\_internal\workbench\resources\report.xsd"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "${PROGRAM}"
    Delete "$INSTDIR\workbench.exe"
    Delete "$INSTDIR\LICENSE"
    Delete "$INSTDIR\icon.png"
  ${EndIf}
!macroend

Section
  !insertmacro RemoveFiles ; an earlier version's libraries must not mix with these
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}\*"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  SetOutPath "$DOCUMENTS" ; the shortcut's working folder
  CreateShortcut "$SMPROGRAMS\${TITLE}.lnk" "${PROGRAM}"

  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "Data file"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open" FriendlyAppName "${TITLE}"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
  WriteRegStr HKCU "${APPLICATION}" FriendlyAppName "${TITLE}"
  WriteRegStr HKCU "${APPLICATION}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro ForEachSuffix Offer

  WriteRegStr HKCU "${LISTED}" DisplayName "${TITLE}"
  WriteRegStr HKCU "${LISTED}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTED}" DisplayIcon "${PROGRAM}"
  WriteRegStr HKCU "${LISTED}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTED}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTED}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTED}" NoModify 1
  WriteRegDWORD HKCU "${LISTED}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveFiles
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\${TITLE}.lnk"
  DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
  DeleteRegKey HKCU "${APPLICATION}"
  DeleteRegKey HKCU "${LISTED}"
  !insertmacro ForEachSuffix Withdraw
SectionEnd
